// Sends a form without leaving the page, and takes over what the server draws in reply.
// Without this, each form has a Save button that does the same by loading the page again.
const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const cards = all("form");
const fieldsOf = (card) => [card.elements.points, card.elements.comment];
const isEdited = (card) =>
  fieldsOf(card).some((field) => field.value.trim() !== card.elements[`was-${field.name}`].value);
const isRefused = (card) => card.hasAttribute("data-refused");

// One at a time, so that each is sent with what the one before has left.
let saves = Promise.resolve();
let waiting = 0;
const onTheirWay = new Set();

function save(card, button) {
  // Enter and the change of a field come together, and a second try overrules a warning.
  const typed = JSON.stringify([card.id, ...fieldsOf(card).map((field) => field.value)]);
  if (!button && onTheirWay.has(typed)) return;
  onTheirWay.add(typed);
  waiting += 1;
  showStatus();
  saves = saves
    .then(() => (button || isEdited(card) || isRefused(card)) && send(card, button))
    .catch((error) => {
      card.toggleAttribute("data-refused", true);
      one(".error", card).textContent = `Not saved: ${error.message}`;
    })
    .then(() => {
      onTheirWay.delete(typed);
      waiting -= 1;
      showStatus();
    });
}

async function send(card, button) {
  const body = new URLSearchParams(new FormData(card));
  if (button) body.set(button.name, button.value);
  const sent = fieldsOf(card).map((field) => field.value);
  const reply = await fetch(location.pathname, { method: "POST", body }).catch(() => {
    throw new Error("the review has stopped. Start it again, and open the new address.");
  });
  const text = await reply.text();
  if (!reply.headers.get("content-type").startsWith("text/html")) throw new Error(text);
  const page = new DOMParser().parseFromString(text, "text/html");
  const drawn = page.forms.namedItem(card.id);
  if (!drawn) throw new Error("the rubric has changed; reload the page.");

  const summary = (root) => all("[data-live]:not(form *)", root);
  summary(document).forEach((part, index) => copy(summary(page)[index], part));
  for (const other of cards) {
    other.toggleAttribute("data-open", page.forms.namedItem(other.id)?.hasAttribute("data-open") ?? false);
  }
  const changing = (form) => [form, ...all("[data-live], button", form)];
  changing(card).forEach((part, index) => copy(changing(drawn)[index], part));
  fieldsOf(card).forEach((field, index) => {
    const value = fieldsOf(drawn)[index].value;
    if (field.value === sent[index] && field.value.trim() !== value) field.value = value;
  });
}

// Elements stay, so that none loses the focus or a click that has begun.
function copy(from, to) {
  const gone = to.getAttributeNames().filter((name) => !from.hasAttribute(name));
  for (const name of gone) if (name !== "aria-current") to.removeAttribute(name);
  for (const { name, value } of from.attributes) to.setAttribute(name, value);
  if (from.hasAttribute("data-live") && to.innerHTML !== from.innerHTML) to.innerHTML = from.innerHTML;
}

function showStatus() {
  const refused = cards.filter(isRefused).map((card) => card.id);
  const [kind, words] =
    waiting > 0 ? ["skip", "Saving…"]
    : refused.length > 0 ? ["fail", `Not saved: ${refused.join(", ")}`]
    : ["pass", "✓ Saved"];
  one(".status").replaceChildren(
    Object.assign(document.createElement("span"), { className: `badge ${kind}`, textContent: words }),
  );
}

// Gives up a decision that was refused. A comment stays, and is sent by itself.
function dropRefused(card) {
  card.elements.points.value = card.elements["was-points"].value;
  save(card);
}

// Whether everything has been saved. If not, the focus goes to what has not.
async function isAllSaved() {
  while (waiting > 0) await saves;
  const refused = cards.find(isRefused);
  refused?.elements.points.focus();
  refused?.elements.points.select();
  return !refused;
}

for (const card of cards) {
  card.addEventListener("change", () => save(card));
  card.addEventListener("submit", (event) => {
    event.preventDefault();
    save(card, event.submitter?.name ? event.submitter : undefined);
    card.focus({ preventScroll: true });
  });
}
addEventListener("click", async (event) => {
  const link = event.target.closest("a[href^='..']");
  if (!link || event.ctrlKey || event.metaKey || event.shiftKey) return;
  event.preventDefault();
  if (await isAllSaved()) location.assign(link.href);
});
addEventListener("beforeunload", (event) => {
  if (waiting > 0 || cards.some(isEdited)) event.preventDefault();
});
// A page that the browser has kept may show decisions that have since changed.
addEventListener("pageshow", (event) => event.persisted && location.reload());
document.body.classList.add("scripted");

