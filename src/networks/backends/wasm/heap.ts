import type { BackendWasm } from "@tensorflow/tfjs-backend-wasm";
import type { Tensor, TensorInfo } from "@tensorflow/tfjs-core";
import { tf } from "../../tf.ts";
import { type Kernels, kernelsIn } from "./kernels.ts";

/** The parts of the back end's Emscripten module that its types leave out. They are why tfjs's version is pinned. */
interface Runtime {
  asm: { memory: WebAssembly.Memory };
  _malloc(bytes: number): number;
  _free(pointer: number): void;
}

/** The wasm back end's memory, with our kernels at work in it. */
export class Heap {
  readonly kernels: Kernels;
  private readonly backend: BackendWasm;
  private readonly runtime: Runtime;
  private room = { pointer: 0, floats: 0 };

  constructor(backend: BackendWasm) {
    this.backend = backend;
    this.runtime = backend.wasm as unknown as Runtime;
    this.kernels = kernelsIn(this.runtime.asm.memory);
  }

  pointer({ dataId }: TensorInfo): number {
    return this.backend.getMemoryOffset(dataId);
  }

  /** Valid until the next allocation, which may move the memory. */
  floats(tensor: TensorInfo): Float32Array {
    return this.backend.typedArrayFromHeap(tensor) as Float32Array;
  }

  /** A new tensor. Its values are arbitrary until `fill`, or the caller, writes them. */
  tensor(shape: number[], fill?: (pointer: number) => void): Tensor {
    const info = this.backend.makeOutput(shape, "float32");
    const pointer = allocated(this.pointer(info));
    fill?.(pointer);
    return tf.engine().makeTensorFromTensorInfo(info);
  }

  /** Working space for one kernel call. */
  scratch(floats: number): number {
    if (floats > this.room.floats) {
      const pointer = allocated(this.runtime._malloc(4 * floats) >>> 0);
      this.runtime._free(this.room.pointer);
      this.room = { pointer, floats };
    }
    return this.room.pointer;
  }
}

function allocated(pointer: number): number {
  if (pointer === 0) throw new Error("The network does not fit in memory. Choose a smaller one, or fewer draws.");
  return pointer;
}
