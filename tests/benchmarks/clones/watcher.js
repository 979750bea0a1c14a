// Runs ahead of a clone's own scripts. server.py fills in the names that follow a dollar sign.
// The catalogue's expression is an argument, so that no name here hides one of the page's.
((isWon, date) => {
  if (date) {
    const TrueDate = Date;
    const ahead = TrueDate.parse(date) - TrueDate.now();
    const now = () => TrueDate.now() + ahead;
    window.Date = function (...parts) {
      if (!new.target) return String(new TrueDate(now()));
      return Reflect.construct(TrueDate, parts.length ? parts : [now()], new.target);
    };
    Object.assign(Date, { now, parse: TrueDate.parse, UTC: TrueDate.UTC });
    Date.prototype = TrueDate.prototype;
  }

  // A win counts only after a game was seen unwon: a page may restore its last game from storage.
  let playing = false;
  function check() {
    let won = false;
    try {
      won = isWon();
    } catch {
      // The page has not made what the expression reads, so it has no win.
    }
    if (won && playing) fetch("$win_path", { keepalive: true });
    playing = !won;
  }

  window.addEventListener("load", () => {
    check();
    setInterval(check, 40);
    // These can clear a win away between two ticks.
    for (const event of ["pagehide", "pointerdown", "keydown"]) {
      window.addEventListener(event, check, { capture: true });
    }
    // A native dialog stops the ticks, and the page may start anew as soon as it closes.
    for (const name of ["alert", "confirm", "prompt"]) {
      const show = window[name].bind(window);
      window[name] = (...words) => {
        check();
        return show(...words);
      };
    }
  });
})(() => ($won), "$date");
