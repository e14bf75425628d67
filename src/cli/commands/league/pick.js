// Shows only one player's games: the one chosen in the list, or the one whose line of the standings is clicked.
const picker = document.querySelector("#picker select");
const lines = document.querySelectorAll("#standings tbody tr");
function pick(player) {
  picker.value = player;
  for (const game of document.querySelectorAll("[data-black]")) {
    game.hidden = player !== "" && game.dataset.black !== player && game.dataset.white !== player;
  }
  lines.forEach(line => line.classList.toggle("picked", line.dataset.player === player));
}
picker.addEventListener("change", () => pick(picker.value));
lines.forEach(line => line.addEventListener("click", () => pick(line.dataset.player)));
picker.closest("p").hidden = picker.options.length <= 3;
