"use strict";
const board = document.getElementById("board");
const notice = document.getElementById("status");
// The server sends something every five seconds. A phone that has slept may never be told that its line is dead.
const SILENCE = 12000;
const FIRST_PAUSE = 200, LONGEST_PAUSE = 1000;
let source, timer, pause = FIRST_PAUSE, isRevoked = false;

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

function retry() {
  hangUp();
  say("Waiting for the umpire's laptop…");
  timer = setTimeout(async () => {
    const signal = AbortSignal.timeout?.(SILENCE);
    const reply = await fetch(location.pathname, { method: "HEAD", signal }).catch(() => null);
    if (reply?.status === 404) revoked();
    else connect();
  }, pause);
  pause = Math.min(2 * pause, LONGEST_PAUSE);
}

function revoked() {
  hangUp();
  isRevoked = true;
  board.replaceChildren();
  say("This link no longer works. Ask the umpire for a new one.");
}

function show(html) {
  // Whoever is reading keeps their place.
  const places = [...board.children].map((part) => [part.id, part.scrollLeft, part.scrollTop]);
  const opened = [...board.querySelectorAll("details[open]")].map((part) => part.id);
  board.innerHTML = html;
  for (const id of opened) document.getElementById(id).open = true;
  for (const [id, left, top] of places) document.getElementById(id).scrollTo(left, top);
  document.title = document.getElementById("heading").dataset.title;
  alive();
}

// A browser allows six connections to one server, so a hidden tab does without. A new stream starts with the whole board.
function connect() {
  hangUp();
  if (document.hidden || isRevoked) return;
  source = new EventSource(location.pathname + "?live");
  source.onmessage = (event) => show(JSON.parse(event.data));
  source.onerror = retry;
  source.addEventListener("beat", alive);
  source.addEventListener("revoked", revoked);
  timer = setTimeout(retry, SILENCE);
}

// A tap on the map closes in on that spot, and another goes back.
board.addEventListener("click", (event) => {
  const map = event.target.closest(".map");
  if (!map) return;
  const before = map.getBoundingClientRect();
  document.body.classList.toggle("close");
  const after = map.getBoundingClientRect();
  const frame = map.parentElement;
  frame.scrollTo(
    ((event.clientX - before.left) / before.width) * after.width - frame.clientWidth / 2,
    ((event.clientY - before.top) / before.height) * after.height - frame.clientHeight / 2,
  );
});

document.addEventListener("visibilitychange", connect);
connect();
