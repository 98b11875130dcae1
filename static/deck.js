// For a deck of slides: gives Page Down and Page Up to the Belief Lab demo on the current slide for as long as it has
// steps to play, and tells each demo when it is on show. Load it anywhere in the deck with a script tag.
(() => {
  /** By a demo's window, the keys that it can use just now. */
  const wanted = new WeakMap();
  const frames = () => [...document.querySelectorAll("iframe")];
  const tell = (frame, message) => frame.contentWindow?.postMessage({ belieflab: 1, ...message }, "*");
  const shown = (frame) => !frame.closest(".reveal section:not(.present), .fragment:not(.visible)");

  function inWindow(frame) {
    const { left, top, width, height } = frame.getBoundingClientRect();
    const [x, y] = [left + width / 2, top + height / 2];
    return x > 0 && x < innerWidth && y > 0 && y < innerHeight;
  }

  function tellWhatShows() {
    for (const frame of frames()) if (wanted.has(frame.contentWindow)) tell(frame, { shown: shown(frame) });
  }

  function forward(event) {
    const able = (frame) => wanted.get(frame.contentWindow)?.includes(event.key) && shown(frame);
    const demos = frames().filter((frame) => able(frame) && (frame.closest(".reveal") || inWindow(frame)));
    const demo = demos.at(event.key === "PageUp" ? -1 : 0);
    if (!demo || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    tell(demo, { key: event.key });
  }

  /** Whatever a frame held before it loaded has gone. */
  function greet(frame) {
    wanted.delete(frame.contentWindow);
    tell(frame, { hello: true });
  }

  addEventListener("message", ({ source, data }) => {
    if (!source || data?.belieflab !== 1 || data.event !== "keys") return;
    wanted.set(source, data.keys);
    tellWhatShows();
  });
  addEventListener("keydown", forward, true);
  document.addEventListener("load", ({ target }) => target instanceof HTMLIFrameElement && greet(target), true);
  for (const change of ["ready", "slidechanged", "fragmentshown"]) addEventListener(change, tellWhatShows);
  frames().forEach(greet);
})();
