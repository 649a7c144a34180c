import {
  AppWindow,
  Axis3d,
  Blend,
  Bolt,
  Bone,
  Box,
  Cable,
  ChartNoAxesColumnIncreasing,
  Circle,
  CircleAlert,
  Clapperboard,
  CloudFog,
  CloudSun,
  Cone,
  Cylinder,
  DoorClosed,
  DoorOpen,
  Droplet,
  Egg,
  Eye,
  FileBox,
  Globe,
  Group,
  Hexagon,
  Layers,
  LayoutGrid,
  Lightbulb,
  LoaderCircle,
  type LucideIcon,
  MapPin,
  MirrorRectangular,
  Monitor,
  Mountain,
  Package,
  Paintbrush,
  Pentagon,
  PenTool,
  PersonStanding,
  Pill,
  Pyramid,
  Shapes,
  Shield,
  Sparkles,
  Spline,
  Spotlight,
  SprayCan,
  SquareDashed,
  SquaresExclude,
  SquaresIntersect,
  SquaresSubtract,
  SquaresUnite,
  Squircle,
  Stamp,
  Star,
  Sticker,
  Sun,
  Torus,
  TriangleAlert,
  TriangleRight,
  Type,
  Video,
  Waves,
  Wine,
} from 'lucide-react';
import { createElement, type ReactNode } from 'react';

import type { KeyPath } from '../../../shared/document/fault';
import type { JsonObject } from '../../../shared/document/json';
import type { CreationStatus } from '../../../shared/protocol/status';
import { defaultsOf } from '../../tools/forms/material-fields';
import { kindOf, variantOf } from '../../tools/outline/labels';

/** By a shape's or a light's own kind, or else by the kind of thing. */
const ICONS: Readonly<Partial<Record<string, LucideIcon>>> = {
  sphere: Circle,
  box: Box,
  cylinder: Cylinder,
  cone: Cone,
  capsule: Pill,
  torus: Torus,
  ellipsoid: Egg,
  plane: Layers,
  extrude: Pentagon,
  revolve: Wine,
  path: Spline,
  roundcone: Droplet,
  prism: Hexagon,
  star: Star,
  trapezoid: Pyramid,
  wedge: TriangleRight,
  stairs: ChartNoAxesColumnIncreasing,
  lens: Eye,
  superellipsoid: Squircle,
  gyroid: Waves,
  thread: Bolt,
  text: Type,
  svg: PenTool,
  svgrevolve: Wine,
  heightmap: Mountain,
  mesh: FileBox,
  sun: Sun,
  point: Lightbulb,
  spot: Spotlight,
  world: Globe,
  placement: Package,
  creation: Shapes,
  group: Group,
  sky: CloudSun,
  'fog volume': CloudFog,
  camera: Video,
  empty: Axis3d,
  paint: SprayCan,
  'spawn point': MapPin,
  teleport: DoorOpen,
  character: PersonStanding,
  screen: Monitor,
  mirror: MirrorRectangular,
  window: AppWindow,
  portal: DoorClosed,
  decal: Sticker,
  'shader pane': Sparkles,
  layout: LayoutGrid,
  slot: Bone,
  clip: Clapperboard,
  collider: Shield,
};

export const BLEND_ICONS: Readonly<Partial<Record<string, LucideIcon>>> = {
  union: SquaresUnite,
  subtract: SquaresSubtract,
  intersect: SquaresIntersect,
  xor: SquaresExclude,
  paint: Paintbrush,
  groove: SquareDashed,
  pipe: Cable,
  emboss: Stamp,
  morph: Blend,
};

/** A light's colour is a hue alone, so a dark one is shown lighter. */
export function asLight(color: string): string {
  return `oklch(from ${color} max(l, 0.8) c h)`;
}

export function Swatch({ material = {} }: { material: JsonObject | undefined }): ReactNode {
  const { color } = { ...defaultsOf(material), ...material };
  return (
    <span
      className={material.glass ? 'swatch glass' : 'swatch'}
      style={{ backgroundColor: color as string }}
    />
  );
}

export function ThingIcon({ path, entry }: { path: KeyPath; entry: JsonObject }): ReactNode {
  const kind = kindOf(path, entry);
  if (kind === 'material') return <Swatch material={entry} />;
  const icon = ICONS[kind] ?? ICONS[variantOf(entry)!] ?? Shapes;
  const own = entry.color as string | undefined;
  const color = kind === 'placement' ? own : kind === 'light' && own ? asLight(own) : undefined;
  return createElement(icon, { size: 14, style: { color } });
}

/** Nothing for a creation that is baked and has no warnings. */
export function BakeIcon({ status }: { status: CreationStatus | undefined }): ReactNode {
  if (status?.state === 'baking')
    return <LoaderCircle size={13} className="spinning" aria-label="baking" />;
  if (status && status.state !== 'baked')
    return <CircleAlert size={13} className="error" aria-label={status.state} />;
  return (
    status?.warned && <TriangleAlert size={13} className="warning" aria-label="has warnings" />
  );
}
