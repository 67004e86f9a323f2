/** Yields results in the inputs' order, with at most `ahead` of them under way or waiting, which bounds memory. */
export async function* inTurn<Input, Output>(
  inputs: Iterable<Input>,
  ahead: number,
  work: (input: Input) => Promise<Output>,
): AsyncGenerator<Output> {
  const pending: Promise<Output>[] = [];
  for (const input of inputs) {
    const result = work(input);
    // A failure is thrown when its turn comes, not before.
    result.catch(() => {});
    pending.push(result);
    if (pending.length >= ahead) yield await (pending.shift() as Promise<Output>);
  }
  for (const result of pending) yield await result;
}
