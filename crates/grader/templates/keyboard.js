// Marking by keyboard. Two rules keep a decision from landing where it was not meant:
// - A letter or a digit only ever types. Commands are Enter, Esc, the arrows, and Alt with a letter.
// - The focus moves on only once the server has saved. Keys that are pressed meanwhile wait for that.

// The card that typing goes to. There is none once the focus is on the way to the next student.
let current;

// After this long, a page that is still here takes keys again.
const LONGEST_LOAD_MS = 30_000;

function makeCurrent(card) {
  if (card === current) return;
  current?.removeAttribute("aria-current");
  current = card;
  if (!card) return;
  card.ariaCurrent = "true";
  showFileFor(card);
}

function goTo(card) {
  if (!card) return;
  makeCurrent(card);
  card.focus({ preventScroll: true });
  (one(".controls", card) ?? card).scrollIntoView({ block: "nearest" });
  one(".heading", card).scrollIntoView({ block: "nearest" });
}

function goToNextOpen() {
  const later = cards().slice(cards().indexOf(current) + 1);
  const next = later.find((card) => card.hasAttribute("data-open"));
  if (next) return goTo(next);
  makeCurrent(undefined);
  one(".onward").focus();
}

// Points are typed over, and a comment is added to.
function typeIn(field) {
  if (!field) return;
  field.focus();
  if (field.name === "points") field.select();
  else field.setSelectionRange(field.value.length, field.value.length);
}

function stayOn(card) {
  if (!card.isConnected) return;
  goTo(card);
  const { points } = card.elements;
  if (points && points.value.trim() !== savedValue(points)) typeIn(points);
}

async function saveAndGoOn() {
  const card = current;
  if (await save(card)) goToNextOpen();
  else stayOn(card);
}

async function pressButton(button) {
  const card = button.form;
  goTo(card);
  if (!(await save(card, button.name ? button : undefined))) stayOn(card);
}

// The card is looked for after the save, which may have replaced the page.
async function moveTo(findCard) {
  const from = current;
  if (!from || (await finishEditing(from))) goTo(findCard() ?? current);
  else stayOn(from);
}

// On the next page, the focus goes to the same item as `cardToStayOn`, if that is given.
async function follow(link, cardToStayOn) {
  await lastRequest;
  for (const card of cards()) {
    if (!(await finishEditing(card))) return stayOn(card);
  }
  // Loading a page would lose the first keys of a quick typist, such as the 1 of 18.
  const page = link.hasAttribute("data-marking") && (await inTurn(() => fetchPage(link.href)));
  if (page) {
    history.pushState(null, "", link.href);
    hasSaved = false;
    return replacePage(page, cardToStayOn);
  }
  location.assign(link.href);
  // Keys that are pressed from here on are meant for the next page, and must not act on this one.
  await new Promise((resolve) => setTimeout(resolve, LONGEST_LOAD_MS));
  waitingKeys.length = 0;
}

const cardAfter = (steps) => (current ? cards()[cards().indexOf(current) + steps] : cards().at(-1));

function altCommand(letter) {
  const withKey = `[data-key="${letter}"]`;
  const button = current && one(`button${withKey}:not([hidden], :disabled)`, current);
  const link = (current && one(`a${withKey}`, current)) ?? one(`a${withKey}:not(form *)`);
  const findCard = () => one(`form${withKey}`);
  if (button) return () => pressButton(button);
  if (link) return () => follow(link);
  if (findCard()) return () => moveTo(findCard);
  return {
    s: () => goToFile("source"),
    d: () => goToFile("document"),
    o: () => goToFile("list"),
    e: () => current && one(".evidence", current)?.focus(),
  }[letter];
}

function arrowCommand(key, focused) {
  const step = { ArrowDown: 1, ArrowUp: -1 }[key];
  if (focused.matches("textarea")) {
    const isAtEnd = focused.selectionStart === focused.value.length;
    return step === 1 && isAtEnd && (() => suggestionsOf(focused.form)[0]?.focus());
  }
  if (focused.matches(".suggestions button")) {
    const stops = [focused.form.elements.comment, ...suggestionsOf(focused.form)];
    return step && (() => stops[stops.indexOf(focused) + step]?.focus());
  }
  // There the arrows scroll.
  if (focused.closest(".pane, .evidence")) return undefined;
  if (step) return () => moveTo(() => cardAfter(step));
  const link = !focused.matches("[name=points]") && one(`a[data-key="${key}"]`);
  return link && (() => follow(link, current));
}

// What a key does, or nothing if the browser is to handle it.
function commandFor({ key, code, altKey, shiftKey }) {
  const focused = document.activeElement;
  const isInField = focused.matches("[name=points], textarea");
  if (altKey && key === "Enter") {
    const next = one('a[data-key="ArrowRight"]');
    return current && (next ? () => follow(next, current) : saveAndGoOn);
  }
  if (altKey) {
    if (/^[a-z]$/i.test(key)) return altCommand(key.toLowerCase());
    // On a Mac, Option with a letter is another character, which a comment may need.
    return !isInField && /^Key/.test(code) && altCommand(code.at(-1).toLowerCase());
  }
  if (one(".help").matches(":popover-open")) {
    return ["Escape", "?"].includes(key) && (() => one(".help").hidePopover());
  }
  if (key === "Escape") return current && (() => (goTo(current), discard(current)));
  if (key === "Enter") return !shiftKey && !focused.matches("a, button, summary") && current && saveAndGoOn;
  if (key.startsWith("Arrow")) return !shiftKey && arrowCommand(key, focused);
  if (isInField) return undefined;
  if (key === "?") return () => one(".help").showPopover();
  if (key === "/") return () => follow(one('a[data-key="/"]'));
  // The key itself then lands in the field.
  if (/^[-+.,0-9]$/.test(key)) typeIn(current?.elements.points);
  else if (/^\S$/u.test(key) || key === "Dead" || key === "Process") typeIn(current?.elements.comment);
  return undefined;
}

// Does what the browser would have done with a key that had to wait.
function imitate({ key, altKey, shiftKey }) {
  const focused = document.activeElement;
  if (altKey) return;
  if (key === "Tab") {
    const stops = all("a[href], button, input:not([type=hidden]), textarea, summary, form.card");
    const takesFocus = (stop) => stop.tabIndex >= 0 && !stop.disabled && stop.checkVisibility();
    const usable = stops.filter((stop) => stop === focused || takesFocus(stop));
    usable[usable.indexOf(focused) + (shiftKey ? -1 : 1)]?.focus();
  } else if (!focused.matches("[name=points], textarea")) {
    if (key === "Enter" || (key === " " && !focused.matches("a"))) focused.click();
  } else if (key === "Backspace") {
    document.execCommand("delete");
  } else if (key === "Enter" || /^.$/u.test(key)) {
    document.execCommand("insertText", false, key === "Enter" ? "\n" : key);
  }
}

const waitingKeys = [];
let commandsRunning = 0;

function run(command) {
  const result = command();
  if (!(result instanceof Promise)) return;
  commandsRunning += 1;
  result.finally(() => {
    commandsRunning -= 1;
    while (commandsRunning === 0 && waitingKeys.length > 0) {
      const event = waitingKeys.shift();
      const next = commandFor(event);
      if (next) run(next);
      else imitate(event);
    }
  });
}

addEventListener("keydown", (event) => {
  const isShortcut = (event.ctrlKey || event.metaKey) && !event.getModifierState("AltGraph");
  if (isShortcut || event.isComposing) return;
  if (commandsRunning > 0) {
    event.preventDefault();
    waitingKeys.push(event);
    return;
  }
  const command = commandFor(event);
  if (!command) return;
  event.preventDefault();
  run(command);
});
addEventListener("submit", (event) => {
  event.preventDefault();
  run(() => pressButton(event.submitter));
});
addEventListener("click", (event) => {
  const link = event.target.closest("a[href^='..']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  run(() => follow(link));
});
addEventListener("focusin", ({ target }) => {
  const card = target.closest("form.card");
  if (card) makeCurrent(card);
});
addEventListener("change", ({ target }) => {
  if (!target.matches(".tick-all")) return;
  for (const box of all("[name=student]", target.form)) box.checked = target.checked;
});

let shownPath;
addEventListener("popstate", () => location.pathname !== shownPath && location.reload());

function startPage(cardId = decodeURIComponent(location.hash.slice(1))) {
  shownPath = location.pathname;
  current = undefined;
  showTab(tabs()[0]);
  for (const evidence of all(".evidence")) evidence.tabIndex = 0;
  // A game shows its fault at the end.
  for (const game of all(".played")) game.scrollTop = game.scrollHeight;
  const named = cards().find((card) => card.getAttribute("id") === cardId);
  const first = cards().find(isRefused) ?? named ?? one("form[data-open]") ?? cards()[0];
  if (first !== cards()[0]) first.scrollIntoView();
  goTo(first);
  showStatus();
}

document.body.classList.add("scripted");
startPage();
