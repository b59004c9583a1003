// The tournament page's choice of a game. The board is the one that every page has.
window.eigenPages.then(({ replay }) => {
  const byId = (id) => document.getElementById(id);
  const { names, games } = JSON.parse(byId("tournament").textContent);
  const [player, opponent, picker] = ["player", "opponent", "game"].map(byId);
  let destroy;

  function describe(game) {
    const side = game.dark === Number(player.value) ? "dark" : "light";
    const outcome = !game.winner ? "unfinished" : game.winner === side ? "won" : "lost";
    return `Round ${game.round}: ${outcome}${game.forfeit ? " by forfeit" : ""}, as ${side}`;
  }

  function showGame() {
    const game = games[picker.value];
    destroy?.();
    destroy = undefined;
    byId("unplayed").hidden = Boolean(game);
    if (game) destroy = replay(byId("board"), game.record, { atEnd: game.forfeit });
  }

  function showPairing(first, second, wanted) {
    const other = first === second ? (first + 1) % names.length : second;
    player.value = first;
    opponent.value = other;
    for (const option of opponent.options) option.disabled = option.index === first;
    picker.replaceChildren();
    games.forEach((game, index) => {
      if ([first, other].every((seat) => seat === game.dark || seat === game.light)) {
        picker.add(new Option(describe(game), index, false, game === wanted));
      }
    });
    document.querySelector(".cross [aria-current]")?.removeAttribute("aria-current");
    document
      .querySelector(`[data-player="${first}"][data-opponent="${other}"]`)
      ?.setAttribute("aria-current", "true");
    showGame();
  }

  function jumpTo(...pairing) {
    showPairing(...pairing);
    byId("games").scrollIntoView();
    picker.focus({ preventScroll: true });
  }

  for (const select of [player, opponent]) {
    select.append(...names.map((name, seat) => new Option(name, seat)));
    select.onchange = () => showPairing(Number(player.value), Number(opponent.value));
  }
  picker.onchange = showGame;
  for (const button of document.querySelectorAll(".cross button")) {
    button.onclick = () => jumpTo(Number(button.dataset.player), Number(button.dataset.opponent));
  }
  for (const button of document.querySelectorAll("#forfeits button")) {
    button.onclick = () => {
      const game = games.find(({ round }) => round === button.dataset.round);
      const seats = [game.dark, game.light];
      jumpTo(...(game.winner === "dark" ? seats.reverse() : seats), game);
    };
  }
  byId("games").hidden = false;
  showPairing(0, 1);
});
