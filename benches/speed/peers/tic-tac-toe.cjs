// Prints how many random games of tic-tac-toe boardgame.io plays in a second.
const { Client } = require("boardgame.io/client");

const LINES = ["012", "345", "678", "036", "147", "258", "048", "246"].map((line) => [...line].map(Number));

/** @typedef {{ cells: (string | null)[] }} Board */

const game = {
  /** @returns {Board} */
  setup: () => ({ cells: Array(9).fill(null) }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    /** @type {(context: { G: Board, playerID: string }, cell: number) => void} */
    mark: ({ G, playerID }, cell) => {
      G.cells[cell] = playerID;
    },
  },
  /** @type {(context: { G: Board }) => object | undefined} */
  endIf: ({ G: { cells } }) => {
    const line = LINES.find(([a, b, c]) => cells[a] !== null && cells[a] === cells[b] && cells[a] === cells[c]);
    if (line) return { winner: cells[line[0]] };
    return cells.includes(null) ? undefined : { draw: true };
  },
};

const client = Client({ game, numPlayers: 2, debug: false });

/** @type {(seconds: number) => number} */
function rate(seconds) {
  const start = performance.now();
  let games = 0;
  for (; performance.now() - start < seconds * 1000; games++) {
    client.reset();
    for (let state = client.getState(); !state.ctx.gameover; state = client.getState()) {
      const free = [...state.G.cells.keys()].filter((cell) => state.G.cells[cell] === null);
      client.moves.mark(free[Math.floor(Math.random() * free.length)]);
    }
  }
  return games / ((performance.now() - start) / 1000);
}

console.log(Math.max(...Array.from({ length: 5 }, () => rate(0.5))));
