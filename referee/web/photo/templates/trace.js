// Tracing terrain: some taps, and then what they are.
desk.stages.trace = (() => {
  const HEIGHTS = [0, 1, 2, 3, 4], LEVELS = [0.25, 0.5, 0.75, 1, 1.5, 2, 2.5, 3, 4];
  let taps = [], byTop = false;

  async function finish(words, ending = "") {
    if (await desk.send(`trace ${words} ${typed(taps)}${ending}`)) [taps, byTop] = [[], false];
  }

  const finisher = (label, work) => button(label, work, { disabled: !taps.length });
  const undoing = () => (taps.length ? button("Back", () => taps.pop()) : button("Undo", () => desk.send("undo")));
  const saving = () => button("Save as scenario", () => desk.post("photo/scenarios", {}));

  function onTable() {
    const { kinds, linear_kinds, has_holes, level_height } = desk.scene;
    const outline = (kind) => finish(kind, `${byTop ? " top" : ""}${taps.length === 2 && !linear_kinds.includes(kind) ? " round" : ""}`);
    const levels = [...new Set([level_height, ...LEVELS])].map((value) => make("option", { value }, `A level is ${value}"`));
    const onchange = ({ target: { value } }) => desk.act(() => desk.send(`set level-height ${value}`));
    return [
      heading(taps.length ? "Tap more corners, or say what it is" : "Tap round the foot of a piece"),
      note("Two taps across make a round one. Do hills first."),
      row(undoing(), button("Top edge", () => (byTop = !byTop), chosenIf(byTop)), make("select", { onchange, ariaLabel: "The height of a level" }, ...levels)),
      row(
        ...kinds.map((kind) => finisher(kind, () => outline(kind))),
        has_holes && finisher("hole", () => finish("hole")),
        has_holes && finisher("landing point", () => finish("landing")),
      ),
      row(button("Clear terrain", () => desk.send("terrain clear")), saving()),
    ];
  }

  const onMap = () => [
    heading(taps.length ? "Tap more, or say what they are" : "Tap hexes, or hexsides"),
    row(...[...desk.scene.kinds, "clear"].map((kind) => finisher(kind, () => finish(kind)))),
    row("Height", ...HEIGHTS.map((height) => finisher(`${height}`, () => finish(`height ${height}`)))),
    row(undoing(), saving()),
  ];

  function draw(pen, toCanvas) {
    if (!desk.scene.on_hexes) ink.lines(pen, [taps.map(toCanvas)], "#f2c14e");
    for (const tap of taps) ink.cross(pen, toCanvas(tap), "#f2c14e", 7);
  }

  return {
    panel: () => (desk.scene.on_hexes ? onMap() : onTable()),
    drop: ({ pixel }) => taps.push(pixel),
    draw,
    enter: desk.frameTable,
    reset: () => (taps = []),
    isFaint: () => true,
  };
})();
