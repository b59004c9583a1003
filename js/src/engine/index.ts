export { version as VERSION } from "../../../eigen_widget/engine/built/interface.json";
export { chance, DOUBT } from "./chances";
export { Engine } from "./engine";
export type { Analysis, Defence, Limit, Line, Solution, Status } from "./results";
export { EngineError } from "./workers";
