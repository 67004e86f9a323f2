import { type Document, isPair, isScalar, type Scalar, visit } from "yaml";

/**
 * Inside `[…]` or `{…}` YAML ends a value at any comma, so `[beta(2, 2), beta(1, 1)]` arrives in four pieces.
 * This puts such pieces together again, since no one means to leave a bracket open.
 */
export function rejoinCalls(document: Document, text: string): void {
  visit(document, {
    Collection(_, collection) {
      if (!collection.flow) return;
      const items: unknown[] = collection.items;
      for (let first = 0; first < items.length; first++) {
        const item = items[first];
        const opening = plainScalar(isPair(item) ? item.value : item);
        if (!opening || !/^\w+\s*\([^()]*$/.test(opening.source)) continue;
        const pieces = items.slice(first + 1, first + MOST_ARGUMENTS).map(pieceOf);
        const last = pieces.findIndex((piece) => !piece || /[()]/.test(piece.source));
        const closing = pieces[last];
        if (!closing?.source.endsWith(")")) continue;
        opening.value = text.slice(opening.range[0], closing.range[1]);
        items.splice(first + 1, last + 1);
      }
    },
  });
}

const MOST_ARGUMENTS = 8;

/** In a mapping, the pieces after the first arrive as keys without values. */
function pieceOf(item: unknown): Scalar.Parsed | undefined {
  if (!isPair(item)) return plainScalar(item);
  return item.value === null ? plainScalar(item.key) : undefined;
}

function plainScalar(node: unknown): Scalar.Parsed | undefined {
  return isScalar(node) && node.type === "PLAIN" ? (node as Scalar.Parsed) : undefined;
}
