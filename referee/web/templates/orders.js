// Giving orders. The laptop turns each touch into a line and says what it would do; Confirm sends that line.
const link = location.pathname.replace(/\/$/, "");
const orders = (() => {
  const PATIENCE = 8000, PAUSE = 700, TYPING = 200;
  const [panel, reply, input, form] = ["panel", "reply", "line", "typing"].map((id) => document.getElementById(id));
  const flags = document.documentElement.classList;
  const UNSENT = `unsent ${link}`;
  let draft = {}, prefix = "", viewer = "", step, shownHtml, typingTimer;
  let queue = Promise.resolve(), waitingMove = null, edits = 0, isSending = false;

  // One thing at a time, as each touch builds on the draft that the last one left.
  function inTurn(work) {
    const done = (queue = queue.then(work).catch(() => {}));
    panel.ariaBusy = true;
    done.then(() => (panel.ariaBusy = queue !== done));
  }

  async function post(end, body) {
    const signal = AbortSignal.timeout?.(PATIENCE);
    const response = await fetch(`${link}/${end}`, { method: "POST", headers: { "Content-Type": "application/json" }, body: JSON.stringify(body), signal });
    const isJson = response.headers.get("Content-Type") === "application/json";
    return { ...(isJson ? await response.json() : { text: await response.text() }), status: response.status };
  }

  function tell(text, tone = "", choices = []) {
    const element = (tag, properties) => Object.assign(document.createElement(tag), properties);
    const buttons = element("div", { className: "buttons plain" });
    for (const line of choices) {
      const button = buttons.appendChild(element("button", { type: "button", textContent: line }));
      Object.assign(button.dataset, { does: "draft", draft: JSON.stringify({ line }) });
    }
    reply.replaceChildren(...(text ? [element("p", { textContent: text, className: tone }), buttons] : []));
    if (text) reply.parentElement.scrollTo(0, 0);
  }

  async function show(gesture = {}) {
    if (!flags.contains("orders")) return;
    const editsBefore = edits, picked = draft.who;
    const shown = await post("gestures", { draft: { ...draft, line: input.value }, ...gesture });
    // What has been typed meanwhile stands, and will be shown in its turn.
    if (shown.status !== 200 || edits !== editsBefore || !flags.contains("orders")) return;
    ({ draft, step, prefix } = shown);
    if (input.value !== draft.line) {
      input.value = draft.line;
      input.scrollLeft = input.scrollWidth;
    }
    if (shown.html !== shownHtml) {
      panel.innerHTML = shownHtml = shown.html;
      if (gesture.points || gesture.draft) panel.parentElement.scrollTo(0, 0);
    }
    flags.toggle("ready", shown.ready);
    flags.toggle("drafting", Boolean(draft.who || draft.target || draft.line || prefix));
    tableMap.showPreview(shown.marks);
    tableMap.attendTo(shown.focus, draft.who !== picked);
  }

  function act(gesture) {
    if (isSending) return;
    tell("");
    read(false);
    // A quick finger may be on the map before the laptop has said that the line wants a place.
    if (gesture.draft?.line?.endsWith(" ")) draft = { ...draft, stem: gesture.draft.line };
    inTurn(() => show(gesture));
  }

  function touched(gesture) {
    // Of the positions of a moving finger, only the latest matters.
    const isQueued = waitingMove !== null;
    if (!gesture.moving) return act(gesture);
    waitingMove = gesture;
    if (isQueued) return;
    inTurn(() => {
      const latest = waitingMove;
      waitingMove = null;
      return isSending || show(latest);
    });
  }

  function typed() {
    edits += 1;
    clearTimeout(typingTimer);
    typingTimer = setTimeout(() => inTurn(show), TYPING);
  }

  function type(key) {
    const line = input.value || prefix;
    input.value = key === "\b" ? line.slice(0, -1) : (line + key).replace(/ +,/, ",").replace(/ +/g, " ");
    input.scrollLeft = input.scrollWidth;
    typed();
  }

  // It keeps the same id however often it tries, even after a reload, so the line cannot act twice.
  async function deliver(sent) {
    isSending = true;
    sessionStorage.setItem(UNSENT, JSON.stringify(sent));
    let answer;
    while (!(answer = await post("lines", sent).catch(() => null)) || answer.status === 429) {
      tell(`Sending ${sent.line}…`, "warning");
      await new Promise((done) => setTimeout(done, PAUSE));
    }
    sessionStorage.removeItem(UNSENT);
    isSending = false;
    tell(answer.text, answer.ok ? "" : "refusal", answer.data?.choices);
    if (answer.ok) {
      // A unit stays picked while it may have more to do.
      draft = { who: /^(move|=|undo)/.test(answer.read_as) || answer.step === sent.step ? draft.who : "", correcting: draft.correcting };
      input.value = "";
      input.blur();
    }
    step = answer.step ?? step;
    await show();
  }

  function send(line) {
    if (isSending) return;
    isSending = true;
    const id = crypto.getRandomValues(new Uint32Array(3)).join("-"), seen = step;
    // Whatever was on the screen when the button was pressed is what is sent.
    inTurn(() => deliver({ line, id, step: seen }));
  }

  function read(wanted) {
    flags.toggle("reading", wanted);
    document.getElementById("flip").textContent = wanted ? "Orders" : "Units";
  }

  form.addEventListener("submit", (event) => {
    event.preventDefault();
    read(false);
    if (input.value.trim()) send(input.value.trim());
  });
  input.addEventListener("input", typed);
  document.getElementById("board").addEventListener("click", (event) => {
    const button = event.target.closest("button"), { does, who } = button?.dataset ?? {};
    const wanted = does && JSON.parse(button.dataset.draft), { correcting } = draft;
    if (does === "send") send(wanted.line);
    else if (does === "type") type(wanted.line);
    else if (does === "open") location.assign(`${link}/${wanted.line}`);
    else if (does) act({ draft: wanted });
    else if (who) act({ draft: { who, correcting } });
    else if (button?.id === "flip") read(!flags.contains("reading"));
    else if (button?.id === "cancel") act({ draft: { who: input.value || draft.target ? draft.who : "", correcting } });
  });

  const listener = {
    touched,
    isAiming: () => Boolean(draft.stem),
    mayDrag: (side) => viewer === "umpire" || viewer === side,
    isPicked: (model) => model === draft.who || model.startsWith(`${draft.who}.`),
  };

  return {
    // The game has moved on, or this page has been given or has lost its orders.
    follow(heading) {
      const wasAllowed = flags.contains("orders"), isAllowed = heading?.orders === "1";
      flags.toggle("orders", isAllowed);
      tableMap.listen(isAllowed ? listener : null);
      if (!isAllowed) {
        [draft, shownHtml, input.value] = [{}, "", ""];
        for (const part of [panel, reply]) part.replaceChildren();
        return tableMap.showPreview("");
      }
      viewer = heading.viewer;
      step ??= Number(heading.step);
      const unsent = !wasAllowed && !isSending && sessionStorage.getItem(UNSENT);
      if (unsent) return inTurn(() => deliver(JSON.parse(unsent)));
      inTurn(() => {
        // An answer in the making was for a question that may have gone.
        const hasMovedOn = Number(heading.step) !== step;
        if (hasMovedOn && input.value.startsWith("=")) input.value = "";
        if (hasMovedOn && !reply.querySelector(".refusal")) tell("");
        return show();
      });
    },
  };
})();
