// What the stages share: the scene, the laptop and the panel. The laptop keeps the pictures and their pins.
const desk = (() => {
  const PATIENCE = 10000, UPLOAD = 120000, LOOK_AGAIN = 3000;
  const link = location.pathname.replace(/\/photo$/, "");
  const [panel, reply] = ["panel", "reply"].map((id) => document.getElementById(id));
  const self = { scene: null, stages: {}, stage: "" };
  let queue = Promise.resolve(), waiting = 0;

  function tell(text = "", isRefusal = false) {
    Object.assign(reply, { textContent: text, className: isRefusal ? "refusal" : "" });
  }

  // One thing at a time, as each tap builds on the last.
  function inTurn(work) {
    document.body.ariaBusy = Boolean(++waiting);
    queue = queue.then(work).catch((fault) => tell(fault.told ?? "The laptop does not answer. Check the network, and try again.", true));
    queue = queue.then(() => (document.body.ariaBusy = Boolean(--waiting)));
  }

  const act = (work) => inTurn(async () => {
    tell();
    try {
      await work();
    } finally {
      show();
    }
  });

  async function ask(end, body) {
    const isFile = body instanceof Blob, signal = AbortSignal.timeout?.(isFile ? UPLOAD : PATIENCE);
    const response = await fetch(`${link}/${end}`, body ? { method: "POST", body: isFile ? body : JSON.stringify(body), signal } : { signal });
    if (response.headers.get("Content-Type") === "application/json") return response.json();
    throw { told: response.status === 404 ? "This link no longer works. On the laptop, press F7 for a new one." : await response.text() };
  }

  async function refresh() {
    const before = self.scene, scene = await ask("photo/scene");
    if (JSON.stringify(scene) === JSON.stringify(before)) return false;
    if (scene.photo) await viewer.open(`${link}/photo/${scene.photo.number}.jpg`, scene.photo.width, scene.photo.height);
    self.scene = scene;
    if (!before || scene.photo?.number !== before.photo?.number) {
      for (const stage of Object.values(self.stages)) stage.reset?.();
      self.stage = scene.photo ? "pin" : "take";
    }
    if (!isOpen(self.stage)) self.stage = "pin";
    await self.stages[self.stage].changed?.();
    return true;
  }

  // Returns whether the laptop accepted it.
  async function post(end, body) {
    const answer = await ask(end, body);
    await refresh();
    tell(answer.text, !answer.ok);
    return answer.ok;
  }

  const send = (line) => post("photo/lines", { line, step: self.scene.step, photo: self.scene.photo?.number });

  const isOpen = (name) => name === "take" || Boolean(name === "pin" ? self.scene?.photo : self.scene?.photo?.matrix);

  function show() {
    if (!self.scene) return;
    for (const tab of document.querySelectorAll("[data-stage]")) {
      tab.disabled = !isOpen(tab.dataset.stage);
      tab.classList.toggle("chosen", tab.dataset.stage === self.stage);
    }
    document.getElementById("advice").hidden = self.stage !== "take";
    document.getElementById("zoom").hidden = self.stage === "take";
    panel.replaceChildren(...self.stages[self.stage].panel().filter(Boolean));
    self.stages[self.stage].shown?.();
    viewer.redraw();
  }

  async function go(name) {
    self.stage = name;
    await self.stages[name].enter?.();
  }

  // From a point of the table to a pixel. Null if it is behind the camera.
  function project([x, y], height = 0) {
    const [across, down, depth] = self.scene.photo.matrix.map((row) => row[0] * x + row[1] * y + row[2] * height + row[3]);
    return depth > 0.01 ? [across / depth, down / depth] : null;
  }

  function frame(points) {
    const { width, height } = self.scene.photo, pixels = points.map((point) => project(point));
    const clipped = pixels.filter(Boolean).map(([x, y]) => [Math.min(Math.max(x, 0), width), Math.min(Math.max(y, 0), height)]);
    const isInSight = pixels.every(Boolean) && [0, 1].every((axis) => new Set(clipped.map((pixel) => pixel[axis])).size > 1);
    if (isInSight) viewer.frame(clipped);
    else viewer.showWhole();
  }

  const frameTable = () => frame([[0, 0], [self.scene.size[0], 0], self.scene.size, [0, self.scene.size[1]]]);

  viewer.hooks.draw = (pen, toCanvas, aim) => {
    if (!self.scene?.photo) return;
    const stage = self.stages[self.stage], { strokes, labels, units, photo } = stage.scene?.() ?? self.scene;
    const place = (point, height) => {
      const pixel = project(point, height);
      return pixel && toCanvas(pixel);
    };
    if (photo.matrix) {
      ink.strokes(pen, place, self.stage === "pin" ? strokes.map((stroke) => ({ ...stroke, faint: false })) : strokes);
      for (const label of labels) ink.text(pen, place(label.at, label.height), label.text, label.colour);
      for (const unit of units) {
        const models = unit.models.filter((model) => model.at);
        for (const model of models) ink.base(pen, place, model, unit.colour, stage.isFaint?.(unit, model));
        if (models.length && self.stage === "spot") ink.text(pen, place(models[0].at, models[0].height), unit.name, unit.colour, -13);
      }
    }
    stage.draw?.(pen, toCanvas, aim, place);
  };
  viewer.hooks.grab = (spot) => self.stages[self.stage].grab?.(spot);
  viewer.hooks.drop = (aim) => act(() => self.stages[self.stage].drop?.(aim));

  function start() {
    document.getElementById("back").href = link;
    for (const tab of document.querySelectorAll("[data-stage]")) tab.onclick = () => act(() => go(tab.dataset.stage));
    act(refresh);
    setInterval(() => waiting || document.hidden || inTurn(async () => (await refresh()) && show()), LOOK_AGAIN);
  }

  return Object.assign(self, { act, ask, post, send, tell, go, project, frame, frameTable, start });
})();

function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children.filter(Boolean));
  return element;
}

const heading = (text) => make("h2", {}, text);
const note = (text) => make("p", {}, text);
const row = (...children) => make("div", { className: "row" }, ...children);
const button = (label, work, properties = {}) => make("button", { onclick: () => desk.act(work), ...properties }, label);
const chosenIf = (isChosen) => ({ className: isChosen ? "chosen" : "", ariaPressed: isChosen });
const typed = (pixels) => pixels.map((pixel) => pixel.map((part) => part.toFixed(1)).join(",")).join(" ");
