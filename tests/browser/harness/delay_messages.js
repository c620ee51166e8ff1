// Delays requests, replies or pushes, as the variable LATE says, to expose tests that race.
(late) => {
  const LAG_MS = 300;
  const lag = (kind) => kind === late && new Promise((resolve) => setTimeout(resolve, LAG_MS));

  const send = fetch;
  window.fetch = async (...request) => {
    await lag("requests");
    const reply = await send(...request);
    await lag("replies");
    return reply;
  };

  const { set } = Object.getOwnPropertyDescriptor(WebSocket.prototype, "onmessage");
  Object.defineProperty(WebSocket.prototype, "onmessage", {
    set(hear) {
      const hearLate = async (push) => {
        await lag("pushes");
        if (this.listening) hear(push);
      };
      this.listening = Boolean(hear);
      set.call(this, hearLate);
    },
  });
}
