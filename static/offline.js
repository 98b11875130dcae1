// Starts an exported file: unpacks what it holds, and runs the page's own modules from data: URLs.
(async () => {
  /** @param {string} id */
  function unpack(id) {
    const bytes = Uint8Array.from(atob(document.getElementById(id).textContent), (each) => each.charCodeAt(0));
    return new Response(new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"))).text();
  }
  const add = (tag, properties) => document.head.append(Object.assign(document.createElement(tag), properties));
  const { modules, css } = JSON.parse(await unpack("program"));
  document.getElementById("recording").textContent = await unpack("recording");
  const urls = Object.entries(modules).map(([name, code]) => [
    name,
    `data:text/javascript;charset=utf-8,${encodeURIComponent(`${code}\n//# sourceURL=${name}`)}`,
  ]);
  add("style", { textContent: css });
  add("script", { type: "importmap", textContent: JSON.stringify({ imports: Object.fromEntries(urls) }) });
  add("script", { type: "module", textContent: 'import "#main";' });
})();
