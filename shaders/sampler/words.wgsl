// What a batch of bricks brings, and the stored tables that its instructions point into; and what it gets back.

@group(0) @binding(0) var<storage, read> bricks: array<f32>;
@group(0) @binding(1) var<storage, read> tape: array<f32>;
@group(0) @binding(2) var<storage, read> tables: array<f32>;
@group(0) @binding(4) var<storage, read_write> distances: array<f32>;
