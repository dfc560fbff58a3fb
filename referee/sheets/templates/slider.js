"use strict";
const part = (name) => document.getElementById(`replay-${name}`);
const { pieces, steps } = JSON.parse(part("data").textContent);
const slider = part("step");

function unpacked(runs) {
  let text = "";
  for (let i = 0; i < runs.length; i += 2) text += pieces.slice(runs[i], runs[i] + runs[i + 1]).join("");
  return text;
}

function show(number) {
  // The slider keeps the number within its range.
  slider.value = number;
  const step = steps[slider.valueAsNumber];
  const where = `${step.turn ? `Turn ${step.turn}` : "Set-up"}, step ${slider.value} of ${slider.max}`;
  slider.setAttribute("aria-valuetext", where);
  part("where").textContent = `${where}. ${step.score}.`;
  // Only the map is markup, and the program that drew it escaped its words.
  part("map").innerHTML = unpacked(step.map);
  part("order").textContent = step.order;
  part("text").textContent = step.text;
  part("working").textContent = unpacked(step.why);
  part("why").hidden = !step.why.length;
}

const turnAt = (number) => steps[Math.max(number, 0)].turn;
const firstFrom = (turn) => {
  const found = steps.findIndex((step) => step.turn >= turn);
  return found < 0 ? steps.length - 1 : found;
};
const moves = {
  "last-turn": (now) => firstFrom(turnAt(now - 1)),
  back: (now) => now - 1,
  on: (now) => now + 1,
  "next-turn": (now) => firstFrom(turnAt(now) + 1),
};
for (const [name, move] of Object.entries(moves)) {
  part(name).addEventListener("click", () => show(move(slider.valueAsNumber)));
}
slider.addEventListener("input", () => show(slider.valueAsNumber));
document.getElementById("replay").hidden = false;
show(0);
