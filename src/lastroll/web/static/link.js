// The socket. Phones drop it without a word, so it is watched, and remade whenever in doubt.
const SILENCE_MS = 16000;
const FINAL = [4401, 4403, 4404];

export function connect(path, token, on) {
  const url = new URL(path, document.baseURI).href.replace(/^http/, "ws");
  let socket,
    timer,
    tries = 0,
    why = "";

  function open() {
    if (socket) {
      socket.onclose = socket.onmessage = null;
      socket.close();
    }
    socket = new WebSocket(url);
    let greeted = false;
    socket.onopen = ({ target }) => target.send(JSON.stringify({ token }));
    socket.onmessage = ({ data }) => {
      const update = JSON.parse(data);
      again(SILENCE_MS);
      why = update.error ?? "";
      if (update.ping) socket.send("pong");
      if (!greeted && !why) {
        greeted = true;
        tries = 0;
        on.opened();
      }
      if (!why || "prompt" in update) on.message(update);
    };
    socket.onclose = ({ code }) => {
      clearTimeout(timer);
      if (FINAL.includes(code)) return on.turnedAway(why);
      if (tries) on.lost(code > 4000 ? why : "Reconnecting… Your seat is safe.");
      again(Math.min(5000, 200 * 2 ** tries++));
    };
    again(SILENCE_MS / 2);
  }

  function again(after) {
    clearTimeout(timer);
    timer = setTimeout(open, after);
  }

  document.addEventListener("visibilitychange", () => document.hidden || open());
  addEventListener("online", open);
  addEventListener("pageshow", ({ persisted }) => persisted && open());
  open();

  // Says whether the message went. One that did not is never sent later, when it may be stale.
  return (message) => {
    if (socket.readyState !== WebSocket.OPEN) return false;
    socket.send(message);
    return true;
  };
}
