// boardgame.io, on its defaults, serving a small dice game: node server.js PORT [FOLDER]
const http = require("node:http");
const { Server, FlatFile } = require("boardgame.io/server");

const TURNS = 80; // about as many answers as one of our games takes

// Four brawlers take turns to swing at the next one along. Whoever has most HP left wins.
const brawl = {
  name: "brawl",
  setup: ({ ctx }) => ({
    brawlers: Array.from({ length: ctx.numPlayers }, (_, seat) => ({
      name: `Player ${seat}`, strength: 7, toughness: 7, nimbleness: 7, hp: 100,
    })),
    dice: [],
  }),
  turn: { minMoves: 1, maxMoves: 1 },
  moves: {
    swing({ G, playerID, random }) {
      const me = G.brawlers[playerID];
      const foe = G.brawlers[(Number(playerID) + 1) % G.brawlers.length];
      G.dice = random.D6(3);
      const [first, second, damage] = G.dice;
      if (first + second > foe.nimbleness) foe.hp -= Math.max(0, damage + me.strength - foe.toughness);
    },
  },
  endIf({ G, ctx }) {
    const hp = G.brawlers.map((one) => one.hp);
    if (ctx.turn > TURNS) return { winner: String(hp.indexOf(Math.max(...hp))) };
  },
};

const [port, dir] = process.argv.slice(2);
const server = Server({ games: [brawl], origins: [], db: dir ? new FlatFile({ dir }) : undefined });

// Garbage is not held against it: the benchmark asks for this before it reads the memory in use.
server.router.get("/heap", (request) => {
  gc();
  const { heapUsed, external } = process.memoryUsage();
  request.body = { bytes: heapUsed + external };
});

// `run` takes no address, and would listen on all of them.
const { listen } = http.Server.prototype;
http.Server.prototype.listen = function (_port, ready) {
  return listen.call(this, { port: Number(port), host: "127.0.0.1", backlog: 2048 }, ready);
};
server.run(Number(port));
