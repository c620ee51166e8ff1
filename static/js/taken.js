// A control that goes to the server looks taken until it is answered.
const DOWNLOAD_MS = 5000;

export const mark = (control, taken) => control?.toggleAttribute("data-local-taken", taken);

// A link or a plain form is answered by a new page, unless it is a download.
for (const type of ["click", "submit"]) {
  addEventListener(type, ({ target, submitter, defaultPrevented }) => {
    const control = submitter ?? target.closest("a:not([href^='#'])");
    if (!defaultPrevented && target.method !== "dialog" && mark(control, true)) setTimeout(mark, DOWNLOAD_MS, control, false);
  });
}
