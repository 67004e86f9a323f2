import { Deserializer, Serializer } from "node:v8";

/** Structured cloning to bytes. Unlike `v8.deserialize`, reading back gives typed arrays buffers of their own. */
export function toBytes(value: unknown): Buffer {
  const serializer = new Serializer();
  serializer.writeHeader();
  serializer.writeValue(value);
  return serializer.releaseBuffer();
}

export function fromBytes<Value>(bytes: Uint8Array): Value {
  const deserializer = new Deserializer(bytes);
  deserializer.readHeader();
  return deserializer.readValue();
}
