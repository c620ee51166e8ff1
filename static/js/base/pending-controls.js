// Dims a control (`data-local-taken`) while its request waits for a reply.
const DOWNLOAD_MS = 5000;

export const markPending = (control, isPending) => control?.toggleAttribute("data-local-taken", isPending);

// A link or a plain form normally loads a new page. A download does not, hence the timer.
for (const type of ["click", "submit"]) {
  addEventListener(type, ({ target, submitter, defaultPrevented }) => {
    const control = submitter ?? target.closest("a:not([href^='#'])");
    if (!control || defaultPrevented || target.method === "dialog") return;
    markPending(control, true);
    setTimeout(markPending, DOWNLOAD_MS, control, false);
  });
}
