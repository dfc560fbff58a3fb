// The picture, and fingers on it. One finger aims, with a magnifier; two fingers, the wheel or the right button move it.
const viewer = (() => {
  const LENS = 62, LENS_POWER = 4, CLOSEST = 4, MARGIN = 10, BUTTONS = 52;
  const canvas = document.getElementById("picture"), pen = canvas.getContext("2d"), image = new Image();
  const fingers = new Map();
  let size = [1, 1], middle = [0, 0], scale = 1, aim = null, isWhole = true, isDue = false;
  // The stage in hand sets these. `grab` may return a pixel to drag, in place of the one under the finger.
  const hooks = { draw() {}, grab() {}, drop() {} };

  const screen = () => [canvas.clientWidth, canvas.clientHeight];
  // Whatever is framed stays clear of the zoom buttons, which would take a tap that is near them.
  const room = () => [canvas.clientWidth - 2 * MARGIN, canvas.clientHeight - BUTTONS - MARGIN];
  const centre = () => [canvas.clientWidth / 2, BUTTONS + room()[1] / 2];
  const wholeScale = () => Math.min(...room().map((length, axis) => length / size[axis]));
  const toScreen = (pixel) => pixel.map((part, axis) => (part - middle[axis]) * scale + centre()[axis]);
  const toPixel = (spot) => spot.map((part, axis) => (part - centre()[axis]) / scale + middle[axis]);
  const inside = (pixel) => pixel.map((part, axis) => Math.min(Math.max(part, 0), size[axis]));

  function look(at, wanted) {
    scale = Math.max(Math.min(wanted, CLOSEST), wholeScale());
    isWhole = scale === wholeScale();
    middle = isWhole ? size.map((length) => length / 2) : inside(at);
    redraw();
  }

  function zoomAbout(spot, factor, movedTo = spot) {
    const pixel = toPixel(spot), wanted = Math.min(scale * factor, CLOSEST);
    look(pixel.map((part, axis) => part - (movedTo[axis] - centre()[axis]) / wanted), wanted);
  }

  function frame(pixels) {
    const spans = [0, 1].map((axis) => [Math.min, Math.max].map((end) => end(...pixels.map((pixel) => pixel[axis]))));
    look(spans.map(([low, high]) => (low + high) / 2), Math.min(...spans.map(([low, high], axis) => room()[axis] / (high - low))));
  }

  function paint(place, zoom) {
    if (image.naturalWidth) pen.drawImage(image, ...place([0, 0]), size[0] * zoom, size[1] * zoom);
    hooks.draw(pen, place, aim);
  }

  function magnify() {
    const [x, y] = aim.finger, clear = LENS + 44, isAbove = y > clear + LENS, aside = x > screen()[0] / 2 ? -clear : clear;
    const spot = isAbove ? [Math.min(Math.max(x, LENS), screen()[0] - LENS), y - clear] : [x + aside, LENS];
    const rim = new Path2D(), zoom = scale * LENS_POWER;
    rim.arc(...spot, LENS, 0, 2 * Math.PI);
    pen.save();
    pen.clip(rim);
    pen.fillStyle = "#000";
    pen.fill(rim);
    paint((pixel) => pixel.map((part, axis) => (part - aim.pixel[axis]) * zoom + spot[axis]), zoom);
    pen.restore();
    ink.stroke(pen, rim, "#fff");
    ink.cross(pen, spot, "#f2c14e", 22);
  }

  function redraw() {
    if (isDue) return;
    isDue = true;
    requestAnimationFrame(() => {
      isDue = false;
      ink.clear(canvas);
      paint(toScreen, scale);
      canvas.classList.toggle("aiming", Boolean(aim));
      if (aim) magnify();
    });
  }

  const spotOf = (event) => [event.offsetX, event.offsetY];

  canvas.addEventListener("pointerdown", (event) => {
    const finger = spotOf(event);
    canvas.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, finger);
    const aims = fingers.size === 1 && event.button === 0 && image.naturalWidth;
    aim = aims ? { finger, pixel: toPixel(finger), gearing: 1 / LENS_POWER, ...hooks.grab(finger) } : null;
    redraw();
  });

  canvas.addEventListener("pointermove", (event) => {
    const from = fingers.get(event.pointerId), to = spotOf(event);
    if (!from) return;
    const other = [...fingers.values()].find((spot) => spot !== from);
    fingers.set(event.pointerId, to);
    if (aim) {
      // The aim moves more slowly than the finger, so that it keeps pace with it in the magnifier.
      aim = { ...aim, finger: to, pixel: inside(aim.pixel.map((part, axis) => part + ((to[axis] - from[axis]) * aim.gearing) / scale)) };
      redraw();
    } else if (other) {
      const between = (spot) => spot.map((part, axis) => (part + other[axis]) / 2);
      zoomAbout(between(from), apart(to, other) / (apart(from, other) || 1), between(to));
    } else {
      zoomAbout(from, 1, to);
    }
  });

  for (const type of ["pointerup", "pointercancel"]) {
    canvas.addEventListener(type, (event) => {
      fingers.delete(event.pointerId);
      if (aim && type === "pointerup") hooks.drop(aim);
      aim = null;
      redraw();
    });
  }

  canvas.addEventListener("wheel", (event) => {
    event.preventDefault();
    zoomAbout(spotOf(event), Math.exp(-Math.sign(event.deltaY) / 6));
  }, { passive: false });
  canvas.addEventListener("contextmenu", (event) => event.preventDefault());
  for (const button of document.querySelectorAll("[data-zoom]")) button.onclick = () => look(middle, scale * button.dataset.zoom);
  new ResizeObserver(() => look(middle, isWhole ? 0 : scale)).observe(canvas);

  // The file may be smaller than the original, in whose pixels everything is counted.
  async function open(address, width, height) {
    if (image.getAttribute("src") === address && image.naturalWidth) return;
    image.src = address;
    size = [width, height];
    await image.decode();
    look(middle, 0);
  }

  return { hooks, open, redraw, frame, toScreen, showWhole: () => look(middle, 0) };
})();
