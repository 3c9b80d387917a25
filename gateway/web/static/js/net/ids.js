/** A new id. crypto.randomUUID is missing from pages that are served over plain HTTP. */
export const newID = () => Array.from(crypto.getRandomValues(new Uint32Array(4)), (n) => n.toString(36)).join("-");
