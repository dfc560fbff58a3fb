// Keeping the page up to date, through sleep, restarts and a bad network.
const board = document.getElementById("board");
const notice = document.getElementById("status");
// The server sends something every five seconds. A phone that has slept may never be told that its line is dead.
const SILENCE = 12000;
const FIRST_PAUSE = 200, LONGEST_PAUSE = 1000, WHILE_REVOKED = 2000, CARD_HELD_UP = 5000;
const PARTS = ["heading", "turn", "table", "ruling", "news"];
const part = (id) => document.getElementById(id);
let source, timer, pause = FIRST_PAUSE, isRevoked = !part("table");

function say(text) {
  notice.textContent = text;
  notice.hidden = !text;
}

function alive() {
  say("");
  pause = FIRST_PAUSE;
  clearTimeout(timer);
  timer = setTimeout(retry, SILENCE);
}

function hangUp() {
  source?.close();
  clearTimeout(timer);
}

// A link that does not work is tried again too, as its game may come back to this port.
function retry() {
  hangUp();
  if (!isRevoked) say("Waiting for the umpire's laptop…");
  timer = setTimeout(async () => {
    const signal = AbortSignal.timeout?.(SILENCE);
    const reply = await fetch(location.pathname, { method: "HEAD", signal }).catch(() => null);
    if (reply?.status === 404) revoked();
    else if (!isRevoked) connect();
    else if (reply?.ok) location.reload();
    else retry();
  }, isRevoked ? WHILE_REVOKED : pause);
  pause = Math.min(2 * pause, LONGEST_PAUSE);
}

function revoked() {
  isRevoked = true;
  orders.follow(null);
  for (const id of PARTS) part(id)?.remove();
  document.title = "Referee";
  say("This link no longer works. Ask the umpire for a new one.");
  retry();
}

function holdUp(card) {
  const copy = board.appendChild(card.cloneNode(true));
  copy.classList.add("drawn");
  copy.setAttribute("aria-hidden", "true");
  if (!matchMedia("(prefers-reduced-motion: reduce)").matches) copy.animate({ transform: ["rotateY(90deg)", "none"] }, 400);
  setTimeout(() => copy.remove(), CARD_HELD_UP);
}

// A TV cannot scroll, so a long ruling is set smaller until it all shows.
function fitRuling() {
  const ruling = part("ruling"), isFixed = getComputedStyle(ruling).overflowY === "hidden";
  for (let size = 1; isFixed && size > 0.55 && ruling.scrollHeight > ruling.clientHeight; ) {
    size -= 0.1;
    for (const line of ruling.children) line.style.fontSize = `${size}em`;
  }
}

function start() {
  const heading = part("heading").dataset;
  document.title = heading.title;
  tableMap.adopt();
  orders.follow(heading);
  fitRuling();
}

const landmarks = () => ({
  ruling: part("ruling").textContent,
  card: part("news").querySelector(".face")?.textContent,
  isAwaited: part("heading").dataset.awaited === "1",
});

function show(html) {
  const fresh = Object.assign(document.createElement("template"), { innerHTML: html }).content;
  const before = landmarks(), opened = [...board.querySelectorAll("#news details[open]")].map((each) => each.id);
  // The parts themselves stay, so that a finger on the map and a reader of the log both keep their place.
  for (const id of PARTS) {
    const made = fresh.getElementById(id), top = part(id).scrollTop;
    for (const { name, value } of made.attributes) part(id).setAttribute(name, value);
    part(id).replaceChildren(...made.childNodes);
    if (id === "news") for (const each of opened) part(each).open = true;
    part(id).scrollTop = id === "news" ? top : 0;
  }
  start();
  alive();
  const now = landmarks();
  if (now.ruling !== before.ruling) tableMap.showRuling();
  if (now.card && now.card !== before.card) holdUp(part("news").querySelector(".face"));
  if (now.isAwaited && !before.isAwaited && navigator.userActivation?.hasBeenActive) navigator.vibrate?.(120);
}

// A browser allows six connections to one server, so a hidden tab does without. A new stream starts with the whole board.
function connect() {
  hangUp();
  if (document.hidden) return;
  if (isRevoked) return retry();
  source = new EventSource(location.pathname + "?live");
  source.onmessage = (event) => show(JSON.parse(event.data));
  source.onerror = retry;
  source.addEventListener("beat", alive);
  source.addEventListener("revoked", revoked);
  timer = setTimeout(retry, SILENCE);
}

if (!isRevoked) {
  tableMap.attach(part("table"));
  start();
}
document.addEventListener("visibilitychange", connect);
addEventListener("online", connect);
connect();
