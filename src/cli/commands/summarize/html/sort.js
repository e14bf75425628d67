for (const table of document.querySelectorAll(".sortable")) {
  const headings = [...table.tHead.rows[0].cells];
  headings.forEach((heading, column) => heading.addEventListener("click", () => {
    const isName = column === 0;
    const before = heading.getAttribute("aria-sort");
    const ascends = before ? before === "descending" : isName;
    const text = row => row.cells[column].textContent;
    const number = row => Number.parseFloat(text(row).replaceAll(",", ""));
    // A row with no figure, such as "-" for a win rate, comes last in either order.
    const isBlank = row => !isName && Number.isNaN(number(row));
    const compare = (a, b) => isName ? text(a).localeCompare(text(b)) : number(a) - number(b);
    const body = table.tBodies[0];
    body.append(...[...body.rows].sort((a, b) => isBlank(a) - isBlank(b) || (ascends ? compare(a, b) : compare(b, a))));
    headings.forEach(other => other.removeAttribute("aria-sort"));
    heading.setAttribute("aria-sort", ascends ? "ascending" : "descending");
  }));
}
