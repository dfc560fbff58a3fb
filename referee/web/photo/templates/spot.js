// Catching up. It asks for a unit's leader and special weapons first, so the order of the taps says who is who.
// The taps add up to one `spot` line, which the laptop previews, and Confirm sends.
desk.stages.spot = (() => {
  const AROUND = 10, KEPT = "catching up";
  // `named` has a pixel for each special model, or null if it is not there. `rest` are the other bases.
  const UNSEEN = { named: {}, rest: [], revived: [], whole: null, anyOrder: false, isDone: false, missing: "hidden" };
  const START = { unit: "", seen: {} };
  let drafts = [START], preview = null, asking = null, isDragging = false;

  const draft = () => drafts.at(-1);
  const units = () => desk.scene.units;
  const current = () => units().find((unit) => unit.name === draft().unit);
  const seenOf = (unit) => draft().seen[unit.name] ?? UNSEEN;
  const found = (seen) => [...Object.values(seen.named).filter(Boolean), ...seen.rest];
  const leftOf = (unit) => unit.models.length - Object.keys(seenOf(unit).named).length - seenOf(unit).rest.length;
  const specialOf = (unit) => !seenOf(unit).anyOrder && unit.models.find((model) => model.special && !(model.name in seenOf(unit).named));

  function sightingsOf(unit) {
    const seen = seenOf(unit);
    if (seen.whole) return [`${unit.name} ${typed([seen.whole])} whole`];
    return [
      ...Object.entries(seen.named).map(([name, pixel]) => `${name} ${pixel ? typed([pixel]) : seen.missing}`),
      seen.rest.length && `${unit.name} ${typed(seen.rest)}`,
      seen.isDone && leftOf(unit) > 0 && `${unit.name} ${seen.missing}`,
      seen.revived.length && `${unit.name} ${typed(seen.revived)} revived`,
    ].filter(Boolean);
  }

  function sightings() {
    const all = units().flatMap(sightingsOf);
    return all.every((sighting) => sighting.endsWith(" hidden")) ? "" : all.join(" ");
  }

  // Returns whether the laptop would accept it.
  async function tryOut() {
    const answer = sightings() ? await desk.ask("photo/previews", { sightings: sightings() }) : { ok: true };
    if (answer.ok) preview = answer.scene;
    else desk.tell(answer.text, true);
    return answer.ok;
  }

  function lookAtUnit() {
    const points = current()?.models.filter((model) => model.at && model.error < AROUND).map((model) => model.at) ?? [];
    if (points.length) desk.frame(points.flatMap(([x, y]) => [[x - AROUND, y], [x + AROUND, y], [x, y - AROUND], [x, y + AROUND]]));
    else desk.frameTable();
  }

  function pick(name) {
    drafts = [...drafts.slice(0, -1), { ...draft(), unit: name }];
    [asking, isDragging] = [null, false];
    lookAtUnit();
  }

  function pickNext() {
    const later = units().slice(units().indexOf(current()) + 1);
    pick(later.find((unit) => !seenOf(unit).isDone)?.name ?? "");
  }

  async function record(changes) {
    const unit = current();
    drafts.push({ ...draft(), seen: { ...draft().seen, [unit.name]: { ...seenOf(unit), ...changes } } });
    asking = null;
    let isAccepted = false;
    try {
      isAccepted = await tryOut();
    } finally {
      if (!isAccepted) drafts.pop();
    }
    if (isAccepted && (changes.isDone || changes.whole || !leftOf(unit))) finishUnit();
  }

  function finishUnit() {
    const unit = current(), seen = seenOf(unit), short = unit.models.length - found(seen).length;
    if (short && !seen.isDone) asking = { short };
    else pickNext();
  }

  function drop({ pixel }) {
    const unit = current();
    if (!unit) return desk.tell("Pick a unit first.");
    const seen = seenOf(unit), special = specialOf(unit);
    if (isDragging || seen.whole) return record({ ...UNSEEN, whole: pixel, isDone: true });
    if (special) return record({ named: { ...seen.named, [special.name]: pixel } });
    if (leftOf(unit)) return record({ rest: [...seen.rest, pixel] });
    if (seen.revived.length < unit.fallen) asking = { extra: pixel };
    else desk.tell(`${unit.name} has no more models. Press Again to start it afresh.`, true);
  }

  async function back() {
    if (!asking?.extra && drafts.length > 1) drafts.pop();
    pick(draft().unit);
    await tryOut();
  }

  async function again() {
    drafts.push({ ...draft(), seen: { ...draft().seen, [draft().unit]: UNSEEN } });
    asking = null;
    await tryOut();
  }

  async function confirm() {
    if (!(await desk.send(`spot ${sightings()}`))) return;
    forget();
    desk.frameTable();
  }

  function forget() {
    [drafts, preview, asking, isDragging] = [[START], null, null, false];
  }

  function task(unit) {
    if (!unit) return [heading(sightings() ? "Check the rings, and confirm" : "Pick a unit"), row(!sightings() && button("Undo", () => desk.send("undo")))];
    const seen = seenOf(unit), special = specialOf(unit), left = leftOf(unit), name = unit.title ? `${unit.name} (${unit.title})` : unit.name;
    if (asking?.short) {
      const answer = (label, missing) => button(label, () => record({ missing, isDone: true }));
      return [heading(`${name} is ${asking.short} short. Why?`), row(answer("Out of sight: leave", "hidden"), answer("Dead: remove", "killed"))];
    }
    if (asking?.extra) return [heading(`That is one more than ${name} has`), row(button("Bring one back", () => record({ revived: [...seen.revived, asking.extra] })))];
    const bases = desk.scene.on_hexes ? "its counter" : unit.models.length === 1 ? "its base" : `${left} ${found(seen).length ? "more " : ""}${left === 1 ? "base" : "bases"}`;
    const words = isDragging ? "drag it to its new place" : special ? `tap the base of its ${special.special}` : left ? `tap ${bases}` : "all found";
    return [
      heading(`${name}: ${words}`),
      row(
        special && button("Missing", () => record({ named: { ...seen.named, [special.name]: null } })),
        special && button("Can't tell", () => record({ anyOrder: true })),
        button(found(seen).length ? "No more" : "Not in sight", finishUnit),
        seen === UNSEEN && unit.models.length > 1 && button("Drag whole", () => (isDragging = !isDragging), chosenIf(isDragging)),
        seen !== UNSEEN && button("Again", again),
      ),
    ];
  }

  function panel() {
    const chips = units().map((unit) => {
      const seen = seenOf(unit), count = seen.whole ? unit.models.length : found(seen).length + seen.revived.length;
      const chip = button(`${unit.name} ${count}/${unit.models.length}`, () => pick(unit.name), chosenIf(unit === current()));
      chip.style.borderBottomColor = unit.colour;
      return chip;
    });
    return [
      make("div", { className: "row units" }, ...chips),
      ...task(current()),
      row(button("Back", back, { disabled: drafts.length < 2 && !asking }), button("Confirm", confirm, { className: "main", disabled: !sightings() })),
      note("Tap the middle of the base, not the figure. Hold and slide to aim. Two fingers move the picture."),
    ];
  }

  const before = (model) => units().flatMap((unit) => unit.models).find((old) => old.name === model.name);
  const hasMoved = (model) => `${before(model)?.at}` !== `${model.at}`;

  function middleOf(unit) {
    const pixels = unit.models.map((model) => desk.project(model.at, model.height)).filter(Boolean);
    return [0, 1].map((axis) => pixels.reduce((sum, pixel) => sum + pixel[axis], 0) / pixels.length);
  }

  function draw(pen, toCanvas, aim, place) {
    for (const unit of preview?.units ?? []) {
      for (const model of unit.models.filter((each) => each.at && hasMoved(each))) {
        const old = before(model), spot = place(model.at, model.height);
        if (old?.at) ink.lines(pen, [[place(old.at, old.height), spot]], unit.colour, true);
        if (unit.name === draft().unit) ink.text(pen, spot, model.special, unit.colour, 13);
      }
    }
    if (aim && isDragging) {
      const shift = middleOf(current()).map((part, axis) => aim.pixel[axis] - part);
      const carried = (point, height) => desk.project(point, height) && toCanvas(desk.project(point, height).map((part, axis) => part + shift[axis]));
      for (const model of current().models) ink.base(pen, carried, model, current().colour);
    }
  }

  function shown() {
    document.querySelector(".units .chosen")?.scrollIntoView({ inline: "center", block: "nearest" });
    // A phone may reload a page that has been in the background.
    sessionStorage.setItem(KEPT, JSON.stringify([desk.scene.photo, draft()]));
  }

  async function changed() {
    if (!(await tryOut())) forget();
  }

  async function enter() {
    const [photo, kept] = JSON.parse(sessionStorage.getItem(KEPT)) ?? [];
    if (drafts.length === 1 && JSON.stringify(photo) === JSON.stringify(desk.scene.photo)) drafts = [START, kept];
    await changed();
    pick(draft().unit || (sightings() ? "" : units()[0]?.name ?? ""));
  }

  return {
    panel, shown, drop, draw, enter, changed,
    reset: forget,
    scene: () => preview,
    grab: () => (isDragging ? { gearing: 1 } : {}),
    isFaint: (unit, model) => Boolean(draft().unit || sightings()) && !hasMoved(model),
  };
})();
