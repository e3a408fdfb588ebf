/* Shows the form that the address names: #check, or else the pair. */

function showView() {
  const chosen = location.hash === "#check" ? "check" : "pair";
  for (const view of ["pair", "check"]) {
    byId(`${view}-view`).hidden = view !== chosen;
    byId(`${view}-link`).ariaCurrent = view === chosen ? "page" : null;
  }
  document.title = `${byId(`${chosen}-link`).textContent} · eop-py`;
}

addEventListener("hashchange", showView);
showView();
