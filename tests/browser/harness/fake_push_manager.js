// Takes the place of the browser's subscribing, which would contact a real push service.
// `device` is what the next subscription is made of, and `held` the one that the browser has.
({ device, held }) => {
  const asSubscription = (fields, applicationServerKey) => ({
    options: { applicationServerKey },
    toJSON: () => ({ endpoint: fields.endpoint, keys: fields }),
    unsubscribe: async () => pushCalls.push("unsubscribe"),
  });
  let current = held ? asSubscription(held, new Uint8Array(65).buffer) : null;
  window.pushCalls = [];
  PushManager.prototype.getSubscription = async () => current;
  PushManager.prototype.subscribe = async ({ applicationServerKey }) => {
    if (!device) throw new DOMException("No push service", "AbortError");
    pushCalls.push(applicationServerKey.toBase64({ alphabet: "base64url", omitPadding: true }));
    return (current = asSubscription(device, applicationServerKey.buffer));
  };
}
