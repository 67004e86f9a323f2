import { Node, NodeKind } from "assemblyscript";
import { Transform } from "assemblyscript/transform";

/**
 * Lets a function in assembly/ ask to be inlined with an `@inline` tag at the end of its doc comment.
 * AssemblyScript's own way, a decorator on a function, is not TypeScript, so the linter could not read it.
 */
export default class InlineTags extends Transform {
  afterParse({ sources }) {
    for (const { statements, text } of sources.filter(({ isLibrary }) => !isLibrary)) {
      for (const statement of statements.filter(({ kind }) => kind === NodeKind.FunctionDeclaration)) {
        const { range } = statement;
        if (!/@inline\s+\*\/\s+$/.test(text.slice(0, range.start))) continue;
        statement.decorators = [Node.createDecorator(Node.createIdentifierExpression("inline", range), null, range)];
      }
    }
  }
}
