// Sorts and filters the class's table. Without it, the page shows every student.
const body = document.querySelector("#students tbody");
const rows = [...body.rows];
const headings = [...document.querySelectorAll("#students thead th")];
const search = document.querySelector("#search");
const choice = document.querySelector("#show");
const alphabet = new Intl.Collator(undefined, { numeric: true, sensitivity: "base" });
const plain = (text) => text.normalize("NFKD").replace(/\p{M}/gu, "").toLowerCase();

function filter() {
  const words = plain(search.value).split(/[\s,]+/);
  for (const row of rows) {
    const name = plain(row.dataset.name);
    const isChosen = row.dataset.tags.split(" ").includes(choice.value);
    row.hidden = !isChosen || !words.every((word) => name.includes(word));
  }
  const shown = rows.filter((row) => !row.hidden).length;
  const why = [choice.selectedIndex > 0 && choice.selectedOptions[0].text, search.value];
  document.querySelector("#shown").textContent =
    shown === rows.length ? "" : `${shown} of ${rows.length} shown: ${why.filter(Boolean).join(", ")}`;
}

function sort(heading) {
  const sign = heading.getAttribute("aria-sort") === "ascending" ? -1 : 1;
  headings.forEach((other) => other.removeAttribute("aria-sort"));
  heading.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
  const rank = (row) => Number(row.cells[heading.cellIndex]?.dataset.rank ?? -Infinity);
  const byName = (a, b) => alphabet.compare(a.dataset.name, b.dataset.name);
  const order = (a, b) =>
    heading.cellIndex === 0 ? sign * byName(a, b) : sign * (rank(a) - rank(b)) || byName(a, b);
  body.append(...rows.toSorted(order));
}

for (const heading of headings) {
  const button = document.createElement("button");
  button.append(...heading.childNodes);
  heading.append(button);
  heading.addEventListener("click", () => sort(heading));
}
for (const link of document.querySelectorAll("a[data-show]")) {
  link.addEventListener("click", () => {
    choice.value = link.dataset.show;
    search.value = "";
    filter();
  });
}
search.addEventListener("input", filter);
choice.addEventListener("change", filter);
// A browser that comes back to the page fills in the controls again.
addEventListener("pageshow", filter);
addEventListener("keydown", (event) => {
  if (event.key === "/" && event.target !== search) {
    event.preventDefault();
    search.select();
    search.focus();
  } else if (event.key === "Enter" && event.target === search) {
    body.querySelector("tr:not([hidden]) a")?.click();
  }
});
if (location.hash === "#search") addEventListener("load", () => search.focus());
document.querySelector("#controls").hidden = false;
