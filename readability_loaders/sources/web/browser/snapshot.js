function snapshot(limit) {
  // The page as a reader sees it: shadow trees in place of their hosts' children, and no <noscript>.
  if (!document.documentElement) return null;
  const inert = document.implementation.createHTMLDocument("");
  const root = inert.importNode(document.documentElement, false);
  const waiting = [[document.documentElement, root]];
  while (waiting.length) {
    const [node, copy] = waiting.pop();
    const assigned = node.localName === "slot" ? node.assignedNodes?.() ?? [] : [];
    for (const child of assigned.length ? assigned : (node.shadowRoot ?? node).childNodes) {
      // A shadow tree's styles apply only inside it, and would hide the wrong elements outside.
      const isScoped = child.localName === "style" && child.getRootNode() !== document;
      if (child.localName === "noscript" || isScoped) continue;
      const childCopy = copy.appendChild(inert.importNode(child, false));
      if (child.nodeType === Node.ELEMENT_NODE) waiting.push([child, childCopy]);
    }
  }
  const html = "<!DOCTYPE html>" + root.outerHTML;
  return { length: html.length, html: html.length > limit ? "" : html.toWellFormed(), url: location.href };
}
