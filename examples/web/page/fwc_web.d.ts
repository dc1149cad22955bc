// What `main.js` uses of the module that wasm-bindgen makes from `src/lib.rs`.

export default function init(): Promise<unknown>;

export interface Slider {
  name: string;
  min: number;
  max: number;
  initial: number;
}

export class Player {
  static open(canvas: HTMLCanvasElement, bundle: Uint8Array, allowWebGpu: boolean): Promise<Player>;
  effects(): string[];
  load(id: string): Promise<void>;
  sliders(): Slider[];
  set_parameter(name: string, value: number): void;
  advance(seconds: number): void;
  pose_for_still(): void;
  draw(width: number, height: number, yaw: number, pitch: number, zoom: number): void;
  is_webgpu(): boolean;
  fallback_reason(): string | undefined;
  particles(): number;
  free(): void;
}
