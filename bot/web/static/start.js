// Runs before anything is drawn, in any browser, so it is no module and uses no new syntax.

// The style sheets size the board with container queries, which came last of all that the page needs.
if (!window.CSS || !CSS.supports("width", "1cqw")) {
  document.documentElement.classList.add("too-old");
}
try {
  const theme = localStorage.getItem("numbermatch-theme");
  if (theme) {
    document.documentElement.dataset.theme = theme;
  }
} catch (_forbidden) {
  // The theme then comes with the menu.
}
