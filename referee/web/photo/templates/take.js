// Taking a picture. Android's browser needs one input for the camera, and another for the gallery.
desk.stages.take = (() => {
  const TABLES = [[48, 48], [60, 44], [72, 48], [96, 48], [72, 72], [96, 72]];
  const [camera, gallery] = ["camera", "gallery"].map((id) => document.getElementById(id));

  for (const input of [camera, gallery]) {
    input.onchange = () => {
      const [file] = input.files;
      input.value = "";
      if (file) desk.act(async () => {
        if (file.size > desk.scene.most_bytes) return desk.tell(desk.scene.too_large, true);
        desk.tell("Sending the picture…");
        if (await desk.post("photo/pictures", file)) desk.tell();
      });
    };
  }

  function tableSize() {
    const sizes = new Set([desk.scene.size, ...TABLES].map((size) => size.join(" x ")));
    const onchange = ({ target: { value } }) => desk.act(() => desk.send(`table ${value}`));
    return row("The table, in inches:", make("select", { onchange, ariaLabel: "The table's size" }, ...[...sizes].map((size) => make("option", {}, size))));
  }

  function panel() {
    const { photos, photo, on_hexes } = desk.scene;
    const earlier = photos.map((number) => button(`${number}`, async () => (await desk.send(`photos ${number}`)) && desk.go("pin"), chosenIf(number === photo.number)));
    return [
      heading("Take a picture of the table"),
      // A browser opens the camera only in direct answer to a tap, so these do not wait their turn.
      row(make("button", { className: "main", onclick: () => camera.click() }, "Camera"), make("button", { onclick: () => gallery.click() }, "Gallery or file")),
      !on_hexes && tableSize(),
      earlier.length > 0 && row("Go back to picture", ...earlier),
    ];
  }

  return { panel };
})();
