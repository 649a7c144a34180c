/** Materials to start from. */
import type { JsonObject } from '../../../shared/document/json';
import { rounded } from '../../../shared/wording';

/** Of a glowing material, in the view's whites: enough to bloom, and not to lose its colour. */
const GLOW = 3;

/** @param white The nits that the view shows as white. */
export function materialPresets(white: number): Record<string, JsonObject> {
  return {
    Clay: { color: '#c9825a', roughness: 0.85, variation: { amount: 0.3, bump: 0.4 } },
    Plastic: { color: '#d0402f', roughness: 0.3 },
    Gold: { color: '#ffdb93', roughness: 0.25, metallic: 1 },
    Copper: { color: '#f7bca0', roughness: 0.3, metallic: 1 },
    Steel: { color: '#c4c7c7', roughness: 0.35, metallic: 1 },
    Glass: { color: '#e6f5f0', roughness: 0, glass: {} },
    Water: { color: '#b8e2ea', roughness: 0, glass: { ior: 1.33, depth: 1 } },
    Wood: { color: '#b98a55', roughness: 0.5, variation: { pattern: 'wood' } },
    Planks: { color: '#a87c4f', roughness: 0.6, variation: { pattern: 'planks' } },
    Brick: { color: '#a4513a', roughness: 0.85, variation: { pattern: 'bricks' } },
    Tiles: { color: '#4f8fa8', roughness: 0.15, variation: { pattern: 'tiles' } },
    Marble: { color: '#ece9e2', roughness: 0.2, variation: { pattern: 'marble' } },
    Granite: { color: '#a9a29c', roughness: 0.45, variation: { pattern: 'speckle' } },
    Cobbles: { color: '#8d8a84', roughness: 0.8, variation: { pattern: 'cells' } },
    Glow: { color: '#ffb35c', emission: rounded(Math.min(GLOW * white, 1e12), 2) },
  };
}
