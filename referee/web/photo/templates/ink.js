// Drawing on a canvas. Everything has a dark edge, so that it shows on any photograph.
const apart = (one, other) => Math.hypot(one[0] - other[0], one[1] - other[1]);

const ink = {
  clear(canvas) {
    const [width, height] = [canvas.clientWidth, canvas.clientHeight].map((length) => Math.round(length * devicePixelRatio));
    if (canvas.width !== width || canvas.height !== height) Object.assign(canvas, { width, height });
    const pen = canvas.getContext("2d");
    pen.setTransform(devicePixelRatio, 0, 0, devicePixelRatio, 0, 0);
    pen.clearRect(0, 0, canvas.clientWidth, canvas.clientHeight);
    return pen;
  },

  stroke(pen, path, colour, faint = false) {
    pen.globalAlpha = faint ? 0.5 : 1;
    for (const [strokeStyle, lineWidth] of [["#000a", faint ? 2 : 3.5], [colour, faint ? 1 : 1.7]]) {
      Object.assign(pen, { strokeStyle, lineWidth, lineJoin: "round" }).stroke(path);
    }
    pen.globalAlpha = 1;
  },

  // A run with a missing spot is behind the camera, and is left out.
  lines(pen, runs, colour, faint = false) {
    const path = new Path2D();
    for (const run of runs.filter((spots) => spots.every(Boolean))) run.forEach((spot, n) => (n ? path.lineTo(...spot) : path.moveTo(...spot)));
    ink.stroke(pen, path, colour, faint);
  },

  cross(pen, [x, y], colour, reach = 8) {
    const arms = [[1, 0], [-1, 0], [0, 1], [0, -1]];
    ink.lines(pen, arms.map(([dx, dy]) => [3, reach].map((out) => [x + dx * out, y + dy * out])), colour);
  },

  text(pen, spot, words, colour, rise = 0) {
    if (!spot) return;
    Object.assign(pen, { font: "600 11px system-ui, sans-serif", textAlign: "center", textBaseline: "middle", lineWidth: 3, strokeStyle: "#000", fillStyle: colour });
    pen.strokeText(words, spot[0], spot[1] - rise);
    pen.fillText(words, spot[0], spot[1] - rise);
  },

  // In what follows, `place` takes a point of the table and a height to a spot on the canvas.
  strokes(pen, place, strokes) {
    for (const { ends, colour, height, faint } of strokes) {
      ink.lines(pen, ends.flatMap((end, n) => (n % 2 ? [] : [[place(end, height), place(ends[n + 1], height)]])), colour, faint);
    }
  },

  base(pen, place, { at, radius, height }, colour, faint = false) {
    const rim = Array.from({ length: 17 }, (_, n) => [at[0] + radius * Math.cos((n * Math.PI) / 8), at[1] + radius * Math.sin((n * Math.PI) / 8)]);
    ink.lines(pen, [rim.map((point) => place(point, height))], colour, faint);
  },
};
