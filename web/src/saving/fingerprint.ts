// A small hash, to compare texts without keeping them. Over plain HTTP there is no `crypto.subtle`.

/** 32-bit FNV-1a, over UTF-16 code units. */
export function fingerprint(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at++) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 0;
}
