// What the browser keeps between visits: the statistics, and the game if it is to be saved.

const GAME = `game ${location.search}`;

function recall(key) {
  return JSON.parse(localStorage.getItem(key));
}

export const savedGame = () => recall(GAME);
export const saveGame = (game) => localStorage.setItem(GAME, JSON.stringify(game));
export const statistics = () => recall("statistics") ?? { played: 0, won: 0, streak: 0 };

export function countGame(isWon) {
  const { played, won, streak } = statistics();
  const counted = { played: played + 1, won: won + isWon, streak: isWon ? streak + 1 : 0 };
  localStorage.setItem("statistics", JSON.stringify(counted));
}
