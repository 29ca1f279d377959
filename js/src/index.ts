/** What a host needs to show a list: a transport, a store made from it, and `mount`. */
export { type Model, modelTransport } from "./model";
export { mount } from "./mount";
export { currentStep, progressOf, runLabel, type Wait, waitOf } from "./state/status";
export { Store } from "./state/store";
export type { Connection, Listener, Transport } from "./state/transport";
export type { Host, Mode } from "./view/props";
