"use strict";
// The map: where the camera is, what fingers do to it, and the brief animations. It knows no rules.
const tableMap = (() => {
  const FINGER = 22, SLOP = 8, LABEL = 13, CLOSEST = 14;
  const SVG = "http://www.w3.org/2000/svg";
  const calm = matchMedia("(prefers-reduced-motion: reduce)");
  const fingers = new Map();
  let frame, svg, camera, preview, box, depth, em, stroke, moved;
  let zoom = 1, middle = null, isTurned = false, matrix = new DOMMatrix();
  // What the orders want to hear of. A page that only watches has none.
  let listener = null;

  const clamp = (value, least, most) => Math.min(Math.max(value, least), most);
  const fit = (turned) => Math.min(frame.clientWidth / (turned ? box.height : box.width), frame.clientHeight / (turned ? box.width : box.height));
  const scale = () => fit(isTurned) * zoom;
  const onPicture = ({ x, y }) => matrix.inverse().transformPoint({ x, y });
  const onTable = (spot) => [onPicture(spot).x, depth - onPicture(spot).y].map((inches) => Math.round(100 * inches) / 100);
  const pieces = () => [...camera.querySelectorAll("[data-piece]")];
  const placeOf = (piece) => piece.dataset.at.split(" ").map(Number);

  function aim() {
    if (!frame?.isConnected || !frame.clientHeight) return;
    // A player's north stays at the top. A TV turns a tall map on its side, to fill the screen.
    isTurned = frame.dataset.turnable === "1" && !listener && fit(true) > 1.2 * fit(false);
    // It may stray from the centre just as far as zooming in on an edge would take it.
    const within = (value, start, length) => clamp(value, start + length / 2 / zoom, start + length - length / 2 / zoom);
    middle = { x: within(middle?.x ?? 0, box.x, box.width), y: within(middle?.y ?? 0, box.y, box.height) };
    matrix = new DOMMatrix().translate(frame.clientWidth / 2, frame.clientHeight / 2).scale(scale()).rotate(isTurned ? 90 : 0).translate(-middle.x, -middle.y);
    camera.setAttribute("transform", `matrix(${"abcdef".split("").map((part) => matrix[part])})`);
    svg.style.setProperty("--label", `${clamp(LABEL / scale(), em / zoom, 1.5 * em)}px`);
    svg.classList.toggle("close", em * scale() > 12);
    svg.classList.toggle("turned", isTurned);
  }

  function zoomAbout(spot, factor) {
    const held = onPicture(spot), before = zoom;
    zoom = clamp(zoom * factor, 1, CLOSEST);
    middle = { x: held.x + ((middle.x - held.x) * before) / zoom, y: held.y + ((middle.y - held.y) * before) / zoom };
    aim();
  }

  function pan(from, to) {
    const [one, other] = [onPicture(from), onPicture(to)];
    middle = { x: middle.x + one.x - other.x, y: middle.y + one.y - other.y };
    aim();
  }

  function animate(before) {
    for (const piece of pieces()) {
      const [x, y] = placeOf(piece), [wasX, wasY] = before.get(piece.dataset.piece) ?? [x, y];
      if (x !== wasX || y !== wasY) piece.animate({ transform: [`translate(${wasX - x}px, ${wasY - y}px)`, "none"] }, { duration: 600, easing: "ease-in-out" });
    }
  }

  // Lines and scatter are drawn out first, and then the templates and the losses land.
  function showRuling() {
    if (calm.matches) return;
    for (const line of camera.querySelectorAll(".fresh:is(.arrow, .sight) path")) {
      const length = line.getTotalLength();
      line.animate({ strokeDasharray: [`0 ${length}`, `${length} 0`] }, 600);
    }
    for (const mark of camera.querySelectorAll(".fresh:is(.template, .loss, .victim, .cross)")) {
      mark.animate({ transform: ["scale(0)", "none"], opacity: [0, 1] }, { duration: 500, delay: 500, fill: "backwards", easing: "ease-out" });
    }
  }

  // Takes over a newly drawn map, and keeps the camera where it was.
  function adopt() {
    const before = new Map(camera ? pieces().map((piece) => [piece.dataset.piece, placeOf(piece)]) : []);
    svg = frame.querySelector(".map");
    const [x, y, width, height] = svg.getAttribute("viewBox").split(" ").map(Number);
    box = { x, y, width, height };
    depth = Number(frame.dataset.depth);
    em = Number(svg.getAttribute("font-size") ?? 1);
    svg.removeAttribute("viewBox");
    camera = document.createElementNS(SVG, "g");
    preview ??= document.createElementNS(SVG, "g");
    camera.append(...svg.childNodes, preview);
    svg.append(camera);
    aim();
    if (!calm.matches) animate(before);
  }

  function pieceUnder(spot) {
    const { x, y } = onPicture(spot);
    const gap = (piece) => Math.hypot(placeOf(piece)[0] - x, placeOf(piece)[1] - y) - placeOf(piece)[2];
    const near = pieces().filter((piece) => listener.mayDrag(piece.dataset.side) && gap(piece) * scale() < FINGER * 0.7);
    near.sort((one, other) => gap(one) - gap(other));
    // In a crowd, the unit that has been picked comes first.
    return (near.find((piece) => listener.isPicked(piece.dataset.piece)) ?? near[0])?.dataset.piece;
  }

  function spotOf(event) {
    const { left, top } = frame.getBoundingClientRect();
    return { x: event.clientX - left, y: event.clientY - top };
  }

  function down(event) {
    const spot = spotOf(event), held = listener && pieceUnder(spot);
    frame.setPointerCapture(event.pointerId);
    fingers.set(event.pointerId, spot);
    moved = fingers.size > 1;
    const draws = listener && fingers.size === 1 && (held || listener.isAiming());
    stroke = draws ? { held: held ?? "", points: [onTable(spot)] } : null;
  }

  function report(moving) {
    const every = Math.ceil(stroke.points.length / 400), last = stroke.points.length - 1;
    const points = stroke.points.filter((_, number) => number % every === 0 || number === last);
    listener?.touched({ held: stroke.held, points, finger: FINGER / scale(), moving });
  }

  function move(event) {
    const from = fingers.get(event.pointerId), to = spotOf(event);
    if (!from || (!moved && Math.hypot(to.x - from.x, to.y - from.y) < SLOP)) return;
    moved = true;
    fingers.set(event.pointerId, to);
    const other = [...fingers].find(([id]) => id !== event.pointerId)?.[1];
    if (other) {
      const apart = (spot) => Math.hypot(spot.x - other.x, spot.y - other.y) || 1;
      const between = (spot) => ({ x: (spot.x + other.x) / 2, y: (spot.y + other.y) / 2 });
      zoomAbout(between(from), apart(to) / apart(from));
      pan(between(from), between(to));
    } else if (stroke) {
      stroke.points.push(onTable(to));
      report(true);
    } else pan(from, to);
  }

  function up(event) {
    const spot = fingers.get(event.pointerId);
    fingers.delete(event.pointerId);
    if (!spot || event.type === "pointercancel") return;
    if (moved && stroke) report(false);
    else if (!moved && listener) listener.touched({ points: [onTable(spot)], finger: FINGER / scale() });
    else if (!moved) zoomAbout(spot, zoom > 1 ? 0 : 2.8);
    stroke = null;
  }

  function attach(element) {
    frame = element;
    frame.addEventListener("pointerdown", down);
    frame.addEventListener("pointermove", move);
    frame.addEventListener("pointerup", up);
    frame.addEventListener("pointercancel", up);
    // Otherwise Chrome takes a quick drag for a fling, and spends the next tap on stopping it.
    frame.addEventListener("touchmove", (event) => event.preventDefault(), { passive: false });
    frame.addEventListener("wheel", (event) => (event.preventDefault(), zoomAbout(spotOf(event), Math.exp(-event.deltaY / 300))), { passive: false });
    new ResizeObserver(aim).observe(frame);
  }

  // Brings points of the table into sight. Zooming in closes on them too.
  let wanted = [];
  function bringIntoSight(always) {
    if (!wanted.length) return;
    const mean = (part) => wanted.reduce((sum, point) => sum + point[part], 0) / wanted.length;
    const spot = { x: mean(0), y: depth - mean(1) }, { x, y } = matrix.transformPoint(spot);
    if (always || x < 0 || y < 0 || x > frame.clientWidth || y > frame.clientHeight) middle = spot;
    aim();
  }

  document.getElementById("tools").addEventListener("click", (event) => {
    const factor = event.target.dataset.zoom;
    if (!factor) return;
    zoomAbout({ x: frame.clientWidth / 2, y: frame.clientHeight / 2 }, Number(factor));
    bringIntoSight(true);
  });

  return {
    attach,
    adopt,
    showRuling,
    listen(to) {
      listener = to;
      aim();
    },
    showPreview(markup) {
      const holder = document.createElement("template");
      holder.innerHTML = markup;
      preview?.replaceChildren(...(holder.content.firstChild?.childNodes ?? []));
    },
    attendTo(points, isNew) {
      wanted = points;
      if (isNew && !fingers.size) bringIntoSight(false);
    },
  };
})();
