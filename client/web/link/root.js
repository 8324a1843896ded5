// Where the arcade is on its site. Every path elsewhere in the page is one below this root.

/** "", or a path such as /games. The server puts it into the address of every file. */
export const root = new URL("..", import.meta.url).pathname.slice(0, -1);

/**
 * A visitor who goes round the proxy may have no root in their address.
 * @param {string} pathname
 */
export const belowRoot = (pathname) =>
  `${pathname}/`.startsWith(`${root}/`) ? pathname.slice(root.length) || "/" : pathname;
