// Moves between the cards and the files, by keyboard. It follows saving.js.
const tabs = all(".tabs a");
const paneOf = (tab) => document.getElementById(tab.hash.slice(1));
const isOpen = (card) => card.hasAttribute("data-open");
let current;

function showTab(chosen) {
  for (const tab of tabs) {
    tab.ariaCurrent = String(tab === chosen);
    paneOf(tab).hidden = tab !== chosen;
  }
}

function showNextTab(key) {
  const alike = tabs.filter((tab) => tab.dataset.key === key);
  const shown = alike.findIndex((tab) => tab.ariaCurrent === "true");
  const isInIt = shown >= 0 && paneOf(alike[shown]).contains(document.activeElement);
  const tab = alike[(Math.max(shown, 0) + isInIt) % alike.length] ?? tabs.at(-1);
  showTab(tab);
  paneOf(tab).focus();
}

// A manual item brings up the write-up, and a check the source.
function makeCurrent(card) {
  const wanted = (card) => card && one("[data-shows]", card)?.dataset.shows;
  const tab = wanted(card) !== wanted(current) && tabs.find((tab) => tab.dataset.key === wanted(card));
  if (tab) showTab(tab);
  current?.removeAttribute("aria-current");
  current = card;
  current.ariaCurrent = "true";
}

function goTo(card) {
  card?.focus({ preventScroll: true });
  card?.scrollIntoView({ block: "nearest" });
  if (card) makeCurrent(card);
}

function goOn() {
  const next = cards.slice(cards.indexOf(current) + 1).find(isOpen);
  if (next) goTo(next);
  else one(".onward").focus();
}

function typeIn(field) {
  field.focus();
  if (field.name === "points") field.select();
  else field.setSelectionRange(field.value.length, field.value.length);
}

function leave() {
  if (isRefused(current)) dropRefused(current);
  goTo(current);
}

// What a key does outside the fields, if anything.
function commandFor(key) {
  const button = all("button", current).find((it) => it.dataset.key === key && !it.hidden);
  const link = all("[data-go]").find((it) => it.dataset.go === key);
  if (button) return () => (goTo(current), save(current, button));
  if (link) return () => link.click();
  if (["s", "d", "o"].includes(key)) return () => showNextTab(key);
  return {
    j: () => goTo(cards[cards.indexOf(current) + 1]),
    k: () => goTo(cards[cards.indexOf(current) - 1]),
    a: () => goTo(document.forms.adjust),
    t: () => goTo(document.forms.total),
    c: () => typeIn(current.elements.comment),
    e: () => one(".evidence", current)?.focus(),
    "?": () => one(".help").togglePopover(),
  }[key];
}

addEventListener("keydown", (event) => {
  const { key, target } = event;
  if (event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  if (key === "Escape") return leave();
  if (key === "Enter") {
    if (event.shiftKey || target.matches("a, button")) return;
    event.preventDefault();
    if (isEdited(current)) save(current);
    return goOn();
  }
  if (target.matches("input, textarea")) return;
  // The key then lands in the field.
  if (/^[-+.,0-9]$/.test(key)) return typeIn(current.elements.points);
  const command = commandFor(key.toLowerCase());
  if (!command) return;
  event.preventDefault();
  command();
});

// The viewer of a broken or locked PDF takes the focus unasked, in the middle of someone's typing.
let focused;
let isPdfWanted = false;
addEventListener("focusin", ({ target }) => (focused = target.matches("iframe") ? focused : target));
addEventListener("keydown", (event) => (isPdfWanted = event.key === "Tab" && !event.target.form));
one("aside").addEventListener("pointerover", () => (isPdfWanted = true));
addEventListener("blur", () => {
  const takeBack = () => document.activeElement.matches("iframe") && focused?.focus();
  if (!isPdfWanted) setTimeout(takeBack);
});

for (const card of cards) card.addEventListener("focusin", () => makeCurrent(card));
for (const tab of tabs) {
  tab.addEventListener("click", (event) => (event.preventDefault(), showTab(tab)));
}
for (const evidence of all(".evidence")) evidence.tabIndex = 0;
// A game shows its fault at the end.
for (const game of all(".played")) game.scrollTop = game.scrollHeight;
showTab(tabs[0]);
const named = cards.find((card) => card.id === decodeURIComponent(location.hash.slice(1)));
goTo(named ?? cards.find(isOpen) ?? cards[0]);
if (current !== cards[0]) current.scrollIntoView();
