// Sends a card without leaving the page, and shows what the server draws in reply.
// Without scripts, each card is a form whose Save button loads the page again.
const one = (selector, root = document) => root.querySelector(selector);
const all = (selector, root = document) => [...root.querySelectorAll(selector)];
const cards = () => all("form.card");
const fieldsOf = (card) => all("[name=points], [name=comment]", card);
const savedValue = (field) => field.form.elements[`was-${field.name}`].value;
const isEdited = (card) => fieldsOf(card).some((field) => field.value.trim() !== savedValue(field));
const isRefused = (card) => card.hasAttribute("data-refused");
const isForSeveral = (card) => card.hasAttribute("data-several");

// Requests go one at a time, so that each is sent with what the one before has left.
let lastRequest = Promise.resolve();
let requestsWaiting = 0;

function inTurn(task) {
  requestsWaiting += 1;
  showStatus();
  lastRequest = lastRequest.then(task).catch(reportError).finally(() => {
    requestsWaiting -= 1;
    showStatus();
  });
  return lastRequest;
}

async function fetchPage(address, options) {
  const reply = await fetch(address, options).catch(() => {
    throw new Error("the review has stopped. Start it again, and open the new address.");
  });
  const text = await reply.text();
  if (!reply.headers.get("content-type").startsWith("text/html")) throw new Error(text);
  return new DOMParser().parseFromString(text, "text/html");
}

// Saves what was typed in a card, or what one of its buttons says. Resolves to whether it is saved.
function save(card, button) {
  const pressed = button && [button.name, button.value];
  return inTurn(async () => {
    if (!card.isConnected) return false;
    if (!pressed && !isEdited(card)) return !isRefused(card);
    const body = new URLSearchParams(new FormData(card));
    if (pressed) body.set(...pressed);
    const sent = fieldsOf(card).map((field) => field.value);
    try {
      show(await fetchPage(location.pathname, { method: "POST", body }), card, sent);
    } catch (error) {
      refuse(card, error.message);
    }
    hasSaved = !one("form[data-refused]");
    return card.isConnected ? !isRefused(card) : hasSaved;
  });
}

// Puts a card back to what is saved, and sends nothing.
function discard(card) {
  for (const field of fieldsOf(card)) field.value = savedValue(field);
  if (!isRefused(card)) return showStatus();
  return inTurn(async () => {
    card.removeAttribute("data-refused");
    one(".error", card).textContent = "";
    const shown = fieldsOf(card).map((field) => field.value);
    show(await fetchPage(location.pathname), card, shown);
  });
}

function refuse(card, reason) {
  card.toggleAttribute("data-refused", true);
  one(".error", card).textContent = `Not saved: ${reason}`;
}

// Resolves to whether a card may be left. A card for several students is saved only on request.
async function finishEditing(card) {
  if (isForSeveral(card) && isEdited(card) && !isRefused(card)) {
    refuse(card, "press Enter to give this to the ticked students, or Esc to drop it.");
    showStatus();
  }
  if (isRefused(card)) return false;
  return !isEdited(card) || save(card);
}

// Brings the page up to date with `page`, the answer to `sentCard`, whose fields held `sent`.
function show(page, sentCard, sent) {
  if (page.body.dataset.layout !== document.body.dataset.layout) return replacePage(page, sentCard);
  const outsideCards = "[data-live]:not(form *)";
  copyAll(all(outsideCards, page), all(outsideCards));
  const drawnCards = all("form.card", page);
  for (const [index, card] of cards().entries()) {
    // Unsaved typing keeps the version that it was typed over, so that it cannot replace a newer one.
    if (card !== sentCard && (isEdited(card) || isRefused(card))) continue;
    const drawn = drawnCards[index];
    copyAll([drawn, ...all("[data-live]", drawn)], [card, ...all("[data-live]", card)]);
    for (const [place, field] of fieldsOf(card).entries()) {
      const wasTypedInSince = card === sentCard && field.value !== sent[place];
      const value = fieldsOf(drawn)[place].value;
      if (!wasTypedInSince && field.value.trim() !== value) field.value = value;
    }
  }
}

// The elements themselves stay, so that none loses the focus or a click that has begun.
function copyAll(sources, targets) {
  for (const [index, target] of targets.entries()) {
    const source = sources[index];
    for (const name of target.getAttributeNames()) {
      if (!source.hasAttribute(name) && name !== "aria-current") target.removeAttribute(name);
    }
    for (const { name, value } of source.attributes) target.setAttribute(name, value);
    if (source.hasAttribute("data-live") && target.innerHTML !== source.innerHTML) {
      target.innerHTML = source.innerHTML;
    }
  }
}

// For another student, or for the same one with other work or other items.
function replacePage(page, cardToStayOn) {
  document.title = page.title;
  document.body.dataset.layout = page.body.dataset.layout;
  document.body.replaceChildren(...page.body.children);
  startPage(cardToStayOn?.getAttribute("id"));
}

let hasSaved = false;

function showStatus() {
  const refused = cards().filter(isRefused).map((card) => card.ariaLabel);
  let [kind, words] = ["pass", hasSaved ? "✓ Saved" : ""];
  if (requestsWaiting > 0) [kind, words] = ["skip", "Working…"];
  else if (refused.length > 0) [kind, words] = ["fail", `Not saved: ${refused.join(", ")}`];
  else if (cards().some(isEdited)) [kind, words] = ["review", "Enter saves, Esc drops it"];
  const badge = one(".status .badge");
  badge.className = `badge ${kind}`;
  badge.textContent = words;
  badge.hidden = !words;
  for (const card of cards()) one(".save", card)?.classList.toggle("due", isEdited(card));
}

addEventListener("input", showStatus);

// A save can move the cards, and so waits for the end of the click that sets it off.
let endOfClick = Promise.resolve();
addEventListener("pointerdown", () => {
  endOfClick = new Promise((resolve) => {
    for (const type of ["pointerup", "pointercancel", "keydown"]) addEventListener(type, resolve, { once: true });
  });
});
addEventListener("focusout", async ({ target }) => {
  const card = target.closest?.("form.card");
  if (!card || isForSeveral(card)) return;
  await endOfClick;
  // Another window or a PDF viewer may take the focus in the middle of a number. That saves nothing.
  setTimeout(() => {
    const hasLeft = !card.contains(document.activeElement) && !document.activeElement.matches("iframe");
    if (hasLeft && card.isConnected && isEdited(card) && !isRefused(card)) save(card);
  });
});
addEventListener("beforeunload", (event) => {
  if (requestsWaiting > 0 || cards().some(isEdited)) event.preventDefault();
});
// A page that the browser has kept may show decisions that have since changed.
addEventListener("pageshow", (event) => event.persisted && location.reload());
