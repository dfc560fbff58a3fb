// Pinning the picture to the table. A point is chosen on a small plan, and then found in the picture.
desk.stages.pin = (() => {
  const NEEDED = 4, REACH = 20, MARGIN = 16;
  const CORNERS = { sw: "the south-west corner", se: "the south-east corner", ne: "the north-east corner", nw: "the north-west corner" };
  const plan = make("canvas", { id: "plan", ariaLabel: "A plan of the table" });
  let chosen = null, quarterTurns = 0;

  const pins = () => desk.scene.photo.pins.map(([pixel, point]) => ({ pixel, point, name: nameOf(point) }));
  const nameOf = (point) => desk.scene.known.find(([, at]) => apart(at, point) < 0.01)?.[0] ?? point.join(",");
  const isPinned = (name) => pins().some((pin) => pin.name === name);
  // Until there are enough pins, it offers the corners in turn.
  const wanted = () => chosen ?? (desk.scene.photo.matrix ? null : desk.scene.known.slice(0, NEEDED).map(([name]) => name).find((name) => !isPinned(name)));

  function onPlan([x, y]) {
    let [width, depth] = desk.scene.size, spot = [x - width / 2, depth / 2 - y];
    for (let turn = 0; turn < quarterTurns; turn++) [spot, width, depth] = [[spot[1], -spot[0]], depth, width];
    const scale = Math.min((plan.clientWidth - 2 * MARGIN) / width, (plan.clientHeight - 2 * MARGIN) / depth);
    return [plan.clientWidth / 2 + spot[0] * scale, plan.clientHeight / 2 + spot[1] * scale];
  }

  function shown() {
    const pen = ink.clear(plan), { strokes, known, units, on_hexes } = desk.scene;
    ink.strokes(pen, onPlan, strokes);
    for (const unit of units) for (const model of unit.models) if (model.at) ink.base(pen, onPlan, model, unit.colour, true);
    known.forEach(([name, at], number) => {
      const colour = name === wanted() ? "#f2c14e" : isPinned(name) ? "#7ddb84" : "";
      if (colour) ink.cross(pen, onPlan(at), colour, 10);
      else if (!on_hexes) ink.text(pen, onPlan(at), "•", "#fff");
      if (number < NEEDED || /^\D/.test(name)) ink.text(pen, onPlan(at), name, colour || "#fff", onPlan(at)[1] < plan.clientHeight / 2 ? 11 : -11);
    });
  }

  plan.onclick = ({ offsetX, offsetY }) => desk.act(() => {
    const distance = ([, at]) => apart(onPlan(at), [offsetX, offsetY]);
    [chosen] = desk.scene.known.reduce((best, each) => (distance(each) < distance(best) ? each : best));
  });

  function panel() {
    const name = wanted(), { on_hexes, photo } = desk.scene;
    const choose = ({ target: { value } }) => desk.act(() => (chosen = value.trim() || null));
    const tools = row(
      button("Turn plan", () => (quarterTurns = (quarterTurns + 1) % 4)),
      button("Unpin", () => desk.send(isPinned(chosen) ? `unpin ${chosen}` : "unpin"), { disabled: !pins().length }),
      button("Unpin all", () => desk.send(pins().map(() => "unpin").join("; ")), { disabled: !pins().length }),
      make("input", { placeholder: on_hexes ? "or hex" : "or X,Y", ariaLabel: "Another point", onchange: choose }),
    );
    const task = on_hexes ? `Touch the middle of hex ${name}` : `Touch ${CORNERS[name] ?? name}`;
    return [
      heading(name ? task : photo.matrix ? `Does the grid lie on the ${on_hexes ? "map" : "table"}?` : "Choose another point on the plan"),
      note(name ? "Hold and slide to aim. Not in the picture? Choose another point on this plan." : "If not, drag a pin. To check it, choose a fifth point on this plan."),
      !name && photo.matrix && row(button("Yes: trace terrain", () => desk.go("trace")), button("Yes: catch up", () => desk.go("spot"))),
      make("div", { className: "pinning" }, plan, tools),
    ];
  }

  function grab(spot) {
    const distance = (pin) => apart(viewer.toScreen(pin.pixel), spot);
    const [pin] = pins().filter((each) => distance(each) < REACH).sort((one, other) => distance(one) - distance(other));
    return pin && !chosen ? { pixel: pin.pixel, moving: pin.name } : {};
  }

  async function drop({ pixel, moving }) {
    const name = moving ?? wanted();
    if (!name) return desk.tell("Choose a point on the plan first, or drag a pin.");
    if (await desk.send(`pin ${typed([pixel])} ${name}`)) chosen = null;
  }

  function draw(pen, toCanvas, aim) {
    for (const pin of pins().filter(({ name }) => name !== aim?.moving)) {
      ink.cross(pen, toCanvas(pin.pixel), "#7ddb84", 12);
      ink.text(pen, toCanvas(pin.pixel), pin.name, "#7ddb84", 20);
    }
  }

  return { panel, shown, grab, drop, draw, enter: viewer.showWhole, reset: () => (chosen = null) };
})();
