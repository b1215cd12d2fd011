// Offers what was said to other students on the same item, as far as it fits what is being typed.
const MOST_SUGGESTIONS = 5;
const suggestionsOf = (card) => all(".suggestions button:not([hidden])", card);

function filterSuggestions(card) {
  const typed = card.elements.comment?.value.trim() ?? "";
  const words = typed.toLowerCase().split(/\s+/);
  let shown = 0;
  for (const button of all(".suggestions button", card)) {
    const comment = button.dataset.comment;
    const fits = comment !== typed && words.every((word) => comment.toLowerCase().includes(word));
    button.hidden = !fits || shown === MOST_SUGGESTIONS;
    if (!button.hidden) shown += 1;
  }
}

// Fills the fields and saves nothing. Points that are there already stay.
function useSuggestion(button) {
  const { comment, points } = button.form.elements;
  comment.value = button.dataset.comment;
  if (points && !points.value.trim()) points.value = button.dataset.points;
  comment.focus();
  filterSuggestions(button.form);
  showStatus();
}

addEventListener("input", ({ target }) => {
  if (target.name === "comment") filterSuggestions(target.form);
});
addEventListener("focusin", ({ target }) => {
  if (target.name !== "comment") return;
  filterSuggestions(target.form);
  target.closest(".controls").classList.add("commenting");
});
addEventListener("focusout", ({ relatedTarget }) => {
  if (!relatedTarget?.closest(".suggestions")) one(".commenting")?.classList.remove("commenting");
});
// The list is shown only while the comment has the focus, which Safari would take away.
addEventListener("mousedown", (event) => {
  if (event.target.closest(".suggestions")) event.preventDefault();
});
addEventListener("click", ({ target }) => {
  const button = target.closest(".suggestions button");
  if (button) useSuggestion(button);
});
