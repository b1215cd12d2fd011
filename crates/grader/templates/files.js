// The side of the page that shows a student's files, one at a time.
const tabs = () => all(".tabs a");
const paneOf = (tab) => document.getElementById(tab.hash.slice(1));

function showTab(chosen) {
  for (const tab of tabs()) {
    tab.ariaCurrent = String(tab === chosen);
    paneOf(tab).hidden = tab !== chosen;
  }
}

// `kind` is "source", "document" or "list". From within a file, it goes on to the next of its kind.
function goToFile(kind) {
  const alike = tabs().filter((tab) => tab.dataset.kind === kind);
  let place = Math.max(alike.findIndex((tab) => tab.ariaCurrent === "true"), 0);
  if (alike[place] && paneOf(alike[place]).contains(document.activeElement)) place += 1;
  const tab = alike[place % alike.length] ?? tabs().at(-1);
  if (!tab) return;
  showTab(tab);
  paneOf(tab).focus();
}

// A manual item brings up the write-up, and a check the source, at its line if it names one.
function showFileFor(card) {
  one(".source .named")?.classList.remove("named");
  const line = document.getElementById(card.dataset.line);
  if (line) {
    const pane = line.closest(".pane");
    showTab(tabs().find((tab) => paneOf(tab) === pane));
    line.classList.add("named");
    pane.scrollTop = line.offsetTop - pane.clientHeight / 3;
    return;
  }
  const alike = tabs().filter((tab) => tab.dataset.kind === card.dataset.shows);
  if (alike.length > 0 && !alike.some((tab) => tab.ariaCurrent === "true")) showTab(alike[0]);
}

addEventListener("click", (event) => {
  const tab = event.target.closest(".tabs a");
  if (!tab) return;
  event.preventDefault();
  showTab(tab);
});

// The viewer of a broken or locked PDF takes the focus unasked, in the middle of someone's typing.
let lastFocused;
let isPdfWanted = false;
addEventListener("focusin", ({ target }) => {
  if (!target.matches("iframe")) lastFocused = target;
});
addEventListener("keydown", (event) => {
  isPdfWanted = event.key === "Tab" && !event.target.form;
});
addEventListener("pointerover", ({ target }) => {
  if (target.closest("aside")) isPdfWanted = true;
});
addEventListener("blur", () => {
  if (isPdfWanted) return;
  setTimeout(() => {
    if (document.activeElement.matches("iframe")) lastFocused?.focus();
  });
});
