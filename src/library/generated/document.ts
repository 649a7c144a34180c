// Written by `npm run generate`. Do not edit.

/** A world as its file has it. Metres and degrees, right-handed, +Y up. */
export type WorldDocument = {
  /** For text editors. Kiln ignores it. */
  $schema?: string;
  /** The format's version. */
  kiln: 1;
  /** In which the editor shows lengths. The file is always in metres. */
  units?: "mm" | "cm" | "m" | "km" | "in" | "ft";
  /** By name. */
  materials?: Record<string, {
    /** sRGB. Default "#bab4aa". */
    color?: string;
    /** Default 0.6. */
    roughness?: number;
    /** Default 0. */
    metallic?: number;
    /** 0 is purely diffuse. Default 1. */
    specular?: number;
    /** Glows in its own colour. In nits. Default 0. */
    emission?: number;
    /** PNG or JPEG images, cast onto it from six sides. Each takes the place of a number. */
    texture?: {
      /** sRGB. Where it is transparent, the material's `color` shows. */
      color?: string;
      /** Grey, or the green of a packed image. White is rough. */
      roughness?: string;
      /** Grey, or the blue of a packed image. White is metal. */
      metallic?: string;
      /** A normal map in tangent space. */
      normal?: string;
      /** sRGB. White glows with the material's `emission`. */
      emission?: string;
      /** The images' width. Their height follows from their pixels. In m. Default 1. */
      size?: number;
      /** Moves the images to the right and up. Their corner starts at the creation's origin. */
      offset?: readonly [number, number];
      /** How abruptly one side gives way to the next on a curve. Default 12. */
      sharpness?: number;
      /** Multiplies the normal map's slopes. Default 1. */
      bump?: number;
      /** Where the normal map's green points: `up` for OpenGL and glTF, `down` for DirectX. Default "up". */
      normalGreen?: "up" | "down";
    };
    /** A pattern that needs no file. `{}` is mottled. */
    variation?: {
      /** Default "mottle". */
      pattern?: "none" | "mottle" | "speckle" | "wood" | "marble" | "bricks" | "tiles" | "planks" | "cells";
      /** Of one patch, grain, ring, vein, brick, tile, plank or cell. Default: as in nature. In m. */
      size?: number;
      /** sRGB, of the patches, grain, veins or joints. Default: a darker shade, or mortar. */
      color?: string;
      /** Where that colour is. Default: what suits the pattern. */
      roughness?: number;
      /** How strongly it shows in colour and roughness. Default 1. */
      amount?: number;
      /** How much the tone differs from piece to piece. Default 0.5. */
      variety?: number;
      /** Multiplies the depth of its relief. Default 1. */
      bump?: number;
      /** The width of the joints between pieces. In m. */
      joint?: number;
      /** Multiplies `size` along each axis; for bricks, tiles and planks, along and across the rows. */
      stretch?: readonly [number, number, number];
      /** Turns it within the creation. Wood runs along Y, and rows lie level. */
      rotation?: readonly [number, number, number] | readonly [number, number, number, number];
      /** Another number gives another pattern. Default 0. */
      seed?: number;
      /** How much placements differ in tone. Above 0, each has its own pattern too. Default 0. */
      copies?: number;
    };
    /** Its own WGSL function, which has the last word. */
    shader?: {
      /** WGSL with a function `material`. */
      file?: string;
      /** By name. The file declares them, with their ranges and defaults. */
      sliders?: Record<string, number>;
    };
    /** Lets light through. `{}` is window glass: `color` and `roughness` then default to clear and 0. */
    glass?: {
      /** The index of refraction: 1.33 for water, 2.4 for diamond. Default 1.5. */
      ior?: number;
      /** The thickness at which white light has taken the material's `color`. In m. Default 0.1. */
      depth?: number;
    };
  }>;
  /** By name. Each is baked once, in its own frame. */
  creations: Record<string, {
    /** The spacing of the lattice on which it is baked. In m. Default 0.02. */
    cell?: number;
    /** `{min, max}`: the solid is cut off at this box. */
    bounds?: {
      min: readonly [number, number, number];
      max: readonly [number, number, number];
    };
    /** Folds in order into one running distance, which starts empty. */
    shapes: Array<SolidNode>;
    /** By name. Frames that move, which nodes, placements, lights, paints and fog can ride. */
    slots?: Record<string, {
      /** The slot that this one rides. */
      parent?: string;
      /** What it turns and scales about, in the creation's frame at rest. */
      pivot?: readonly [number, number, number];
    }>;
    /** By name. Keyframed poses of the slots, which a placement plays. */
    clips?: Record<string, {
      /** Default: until its last key. In s. */
      duration?: number;
      /** At its end it starts again, runs backwards, or stops. Default "loop". */
      repeat?: "loop" | "bounce" | "once";
      /** By slot: its keys. A slot without any rests on its parent. */
      tracks?: Record<string, Keys>;
    }>;
    /** What stops bodies in play. Without it: its colliders if it has any, or its field. */
    collision?: "field" | "colliders" | "both" | "none";
    /** Spheres, capsules and rounded boxes in its own frame. They are not drawn. */
    colliders?: Array<{
      /** Degrees about the fixed X, then Y, then Z axes; or a quaternion [x, y, z, w]. */
      rotation?: readonly [number, number, number] | readonly [number, number, number, number];
      /** Applied last. */
      position?: readonly [number, number, number];
      /** One of the creation's `slots`, which it moves with. */
      slot?: string;
      name?: string;
    } & ({
      shape: "sphere";
      /** In m. */
      radius: number;
    } | {
      shape: "capsule";
      /** In m. */
      radius: number;
      /** Along Y, between the centres of the caps. In m. */
      length: number;
    } | {
      shape: "box";
      /** Full lengths. */
      size: readonly [number, number, number];
      /** Cuts inward. In m. Default 0. */
      round?: number;
    })>;
  }>;
  /** Linked copies of creations. Without this key, each creation stands once at the origin. */
  placements?: Array<{
    /** Stable and unique. A missing one is given on load. */
    id?: number;
    /** One of `creations`. */
    creation: string;
    name?: string;
    /** The id of the placement that this one moves and hides with. */
    parent?: number;
    /** One of the `slots` of its parent's creation, which it rides. */
    slot?: string;
    /** Applied first. One factor or three; a negative one mirrors. */
    scale?: number | readonly [number, number, number];
    /** Degrees about the fixed X, then Y, then Z axes; or a quaternion [x, y, z, w]. */
    rotation?: readonly [number, number, number] | readonly [number, number, number, number];
    /** Applied last. */
    position?: readonly [number, number, number];
    /** The clip that it plays, and keys that move all of it. */
    motion?: {
      /** One of its creation's `clips`. */
      clip?: string;
      /** Move the whole placement, along and about its own axes. Its scale does not stretch them. */
      keys?: Keys;
      /** After the last of `keys`. A clip has its own. Default "loop". */
      repeat?: "loop" | "bounce" | "once";
      /** Of the clip and the keys. Default 1. */
      speed?: number;
      /** How far into them it starts. In s. Default 0. */
      offset?: number;
    };
    /** In play it falls, tumbles and can be pushed. */
    body?: {
      /** Fitted to the creation's bounds. Without it: the creation's colliders, or its only shape, or a box. */
      shape?: "sphere" | "capsule" | "box";
      /** Without it, 100 kg for each cubic metre. In kg. */
      mass?: number;
      /** 0 is ice. Rubber has about 1. Default 0.6. */
      friction?: number;
      /** The share of its speed that it keeps after a blow. Default 0.1. */
      bounce?: number;
      /** At the start, along the world's axes. */
      velocity?: readonly [number, number, number];
    };
    /** sRGB. Recolours this copy in the view, in place of its materials' colours. */
    color?: string;
    /** Leaves it out of the view and of exports. */
    hidden?: boolean;
    /** The editor does not pick, move or delete it. */
    locked?: boolean;
    /** Your own keys, with any JSON values. A GLB has them as the node's `extras`. */
    properties?: Record<string, unknown>;
  }>;
  /** Without lights and `sky`, a world gets daylight. */
  lights?: Array<{
    /** The hue alone: it does not dim the light. Default "#ffffff". */
    color?: string;
    /** Whether it casts shadows. Two lights can. Default: the brightest do. */
    shadows?: boolean;
    name?: string;
    /** Leaves it out of the view and of exports. */
    hidden?: boolean;
  } & ({
    type: "sun";
    /** In which the light travels. */
    direction: readonly [number, number, number];
    /** In lux. Default 100000. */
    illuminance?: number;
    /** Across its disc. It softens shadows and widens highlights. In °. Default 0.53. */
    size?: number;
  } | {
    type: "point";
    position: readonly [number, number, number];
    /** In cd. */
    intensity: number;
    /** Its light fades to nothing here. Default: where it would give 0.01 lux. In m. */
    range?: number;
    /** Of the bulb. It softens shadows and widens highlights. In m. Default 0.05. */
    radius?: number;
    /** The id of the placement in whose frame it lies. It moves, hides and is deleted with it. */
    parent?: number;
    /** One of the `slots` of its parent's creation, which it rides. */
    slot?: string;
  } | {
    type: "spot";
    position: readonly [number, number, number];
    /** In cd. */
    intensity: number;
    /** Its light fades to nothing here. Default: where it would give 0.01 lux. In m. */
    range?: number;
    /** Of the bulb. It softens shadows and widens highlights. In m. Default 0.05. */
    radius?: number;
    /** The id of the placement in whose frame it lies. It moves, hides and is deleted with it. */
    parent?: number;
    /** One of the `slots` of its parent's creation, which it rides. */
    slot?: string;
    direction: readonly [number, number, number];
    /** From the axis to the edge. In °. Default 30. */
    angle?: number;
    /** The share of the beam that fades towards its edge. 0 is a hard edge. Default 0.2. */
    softness?: number;
  })>;
  /** Without it, a clear sky as bright as the suns make it. */
  sky?: {
    /** A layer of clouds, which shares in lighting the world. */
    clouds?: {
      /** 0 is clear, and 1 is overcast. Default 0.4. */
      cover?: number;
      /** From a thin veil to a storm. Default 0.5. */
      density?: number;
      /** Of their undersides. In m. Default 1800. */
      altitude?: number;
      /** From underside to top. In m. Default 900. */
      thickness?: number;
      /** The width of a typical cloud. In m. Default 2000. */
      size?: number;
      /** sRGB. The share of light that they give back. Default "#ffffff". */
      color?: string;
      /** Moves them along X and Z. */
      offset?: readonly [number, number];
      /** Another number gives another pattern. Default 0. */
      seed?: number;
    };
    /** Stars, which show where the sky is dark enough. */
    stars?: {
      /** 1 is as faint as real stars, which any lamp outshines. Default 10. */
      brightness?: number;
      /** 1 is about 12,000 stars over the whole sphere. Default 0.6. */
      density?: number;
      /** Another number gives another pattern. Default 0. */
      seed?: number;
    };
    /** What a camera sees in each direction, as a backdrop. It gives no light. */
    view?: {
      /** From whose place it is seen. In another world, one of its own. */
      camera?: string;
      /** Another world file. Default: this one. */
      world?: string;
      /** The share of the viewer's way from the origin that the camera goes too. Default 0. */
      parallax?: number;
      /** Default 1. */
      opacity?: number;
    };
  } & (/** The air, lit by the sun and the moon. */
  {
    type: "physical";
    /** By the sun. With it, the sun and the moon take the place of the brightest `sun` light. Without it, the sky follows that light. In h. */
    time?: number;
    /** From mountain air to a milky summer day. Default 0.35. */
    haze?: number;
    /** 0 is the sky as it is measured. More is bluer and brighter, as it is remembered. Default 0.6. */
    vivid?: number;
    /** sRGB. Of the land below the horizon. Default "#585e68". */
    groundColor?: string;
    /** Negative in the south. In °. Default 40. */
    latitude?: number;
    /** Of the year. On 80, the sun is up from 6 to 18. Default 80. */
    day?: number;
    /** Turns the compass about Y. At 0, north is -Z and east is +X. In °. Default 0. */
    north?: number;
    /** Of a full moon high in the sky. 0 is no moon. In lux. Default 0.25. */
    moon?: number;
    /** 0 and 1 are new, and 0.5 is full. It also sets when the moon rises. Default 0.5. */
    moonPhase?: number;
    /** The width of the sun and of the moon. It does not change their light. In °. Default 0.53. */
    discSize?: number;
  } | /** Three colours, from the zenith to the ground. */
  {
    type: "gradient";
    /** Straight up. In nits. Default 7000. */
    zenith?: number;
    /** The hue alone: it does not dim the sky. Default "#7fa8ec". */
    zenithColor?: string;
    /** In nits. Default 16000. */
    horizon?: number;
    /** The hue alone: it does not dim the sky. Default "#dfe6ee". */
    horizonColor?: string;
    /** Below the horizon. In nits. Default 2000. */
    ground?: number;
    /** The hue alone: it does not dim the sky. Default "#566070". */
    groundColor?: string;
  } | /** The same in every direction. */
  {
    type: "uniform";
    /** In nits. */
    luminance: number;
    /** The hue alone: it does not dim the light. Default "#ffffff". */
    color?: string;
  });
  /** Fog that fills the world, and thins with height. */
  fog?: {
    /** At `height` and below. 0.01 hides 63% of what is 100 m away. In /m. Default 0.01. */
    density?: number;
    /** Where it starts to thin. In m. Default 0. */
    height?: number;
    /** It thins to 37% with each such rise. In m. Default 20. */
    falloff?: number;
    /** sRGB. The share of light that it scatters; black is smoke. Default "#ffffff". */
    color?: string;
    /** How much brighter it is towards a light than away from it. Default 0.5. */
    glow?: number;
  };
  /** Boxes and ellipsoids of fog, which show shafts of sunlight and halos of lamps. */
  fogVolumes?: Array<{
    name?: string;
    /** Default "box". */
    shape?: "box" | "ellipsoid";
    /** Full lengths, centred on its origin. */
    size?: readonly [number, number, number];
    /** Applied first. One factor or three; a negative one mirrors. */
    scale?: number | readonly [number, number, number];
    /** Degrees about the fixed X, then Y, then Z axes; or a quaternion [x, y, z, w]. */
    rotation?: readonly [number, number, number] | readonly [number, number, number, number];
    /** Applied last. */
    position?: readonly [number, number, number];
    /** At its thickest. 0.25 hides 63% of what is 4 m within. In /m. Default 0.25. */
    density?: number;
    /** sRGB. The share of light that it scatters; black is smoke. Default "#ffffff". */
    color?: string;
    /** How much brighter it is towards a light than away from it. Default 0.5. */
    glow?: number;
    /** Glows in its own colour, this brightly where it is opaque. In nits. Default 0. */
    emission?: number;
    /** The share of the way from its edge to its centre over which it thickens. Default 0.3. */
    softness?: number;
    /** Breaks it into wisps. Default 0. */
    noise?: number;
    /** The width of a wisp. In m. Default 2. */
    noiseSize?: number;
    /** Another number gives another pattern. Default 0. */
    seed?: number;
    /** The id of the placement in whose frame it lies. It moves, hides and is deleted with it. */
    parent?: number;
    /** One of the `slots` of its parent's creation, which it rides. */
    slot?: string;
    /** Leaves it out of the view. */
    hidden?: boolean;
  }>;
  /** Boxes and ellipsoids that recolour the surfaces in them, in the view and with no bake. */
  paints?: Array<{
    name?: string;
    /** Default "ellipsoid". */
    shape?: "box" | "ellipsoid";
    /** Full lengths, centred on its origin. */
    size?: readonly [number, number, number];
    /** Applied first. One factor or three; a negative one mirrors. */
    scale?: number | readonly [number, number, number];
    /** Degrees about the fixed X, then Y, then Z axes; or a quaternion [x, y, z, w]. */
    rotation?: readonly [number, number, number] | readonly [number, number, number, number];
    /** Applied last. */
    position?: readonly [number, number, number];
    /** sRGB. Default "#c0392b". */
    color?: string;
    /** Without it, the surface's own. */
    roughness?: number;
    /** Without it, the surface's own. */
    metallic?: number;
    /** Glows in its own colour. In nits. Default 0. */
    emission?: number;
    /** Default 1. */
    opacity?: number;
    /** The share of the way from its edge to its centre over which it thickens. Default 0. */
    softness?: number;
    /** Every surface within it, or only its parent's. Default "all". */
    covers?: "all" | "parent";
    /** The id of the placement in whose frame it lies. It moves, hides and is deleted with it. */
    parent?: number;
    /** One of the `slots` of its parent's creation, which it rides. */
    slot?: string;
    /** Leaves it out of the view. */
    hidden?: boolean;
  }>;
  /** The settings of the picture, by feature. */
  render?: {
    /** Shadows of the two chief lights. */
    shadows?: {
      /** Default true. */
      enabled?: boolean;
      /** From the camera, where a sun's shadows have faded. Default: far beyond its target. In m. */
      distance?: number;
    };
    /** Light that has bounced, and lamps that walls hide. */
    indirect?: {
      /** Default true. */
      enabled?: boolean;
      /** Between the finest probes. Less gives more detail, over less of the world. Default: 1 m, and less in a small world. In m. */
      spacing?: number;
    };
    /** Ambient occlusion, which keeps the sky's light out of creases. */
    ao?: {
      /** Default true. */
      enabled?: boolean;
      /** How far off a thing still hides the sky. Default: 15% of the picture's height there, which suits any scale. In m. */
      radius?: number;
      /** 1 is as measured. More is darker: the open share is raised to this power. Default 1. */
      strength?: number;
    };
    /** Smooths edges over several frames. */
    temporal?: {
      /** Default true. */
      enabled?: boolean;
      /** The share of the picture's width and height at which frames are rendered. Less is quicker, and a still picture still sharpens. Default 1. */
      scale?: number;
    };
    /** How bright the picture is shown. */
    exposure?: {
      /** Default true. */
      enabled?: boolean;
      /** A fixed exposure, at ISO 100: 15 suits noon, 7 a room and 1 a lamp-lit street. Default: metered. In EV. */
      ev?: number;
      /** Brightens the picture, or darkens it if negative. In stops. Default 0. */
      compensation?: number;
      /** How much of the dimness below room light the meter leaves, so that night is dark. Default 0.25. */
      darkness?: number;
      /** To get most of the way used to more light. The dark takes twice as long. In s. Default 0.4. */
      seconds?: number;
      /** Lifts what lies in shade, and holds back what is glaring. Default 0.25. */
      local?: number;
      /** `neutral` keeps colours true, `filmic` has more contrast, and `none` clips. Default "neutral". */
      tone?: "neutral" | "filmic" | "none";
      /** Default: 0.2, and none at `low` quality. */
      sharpen?: number;
    };
    /** The glow that a lens puts around what is bright. */
    bloom?: {
      /** Default true. */
      enabled?: boolean;
      /** The share of all light that the lens scatters. Default 0.03. */
      strength?: number;
      /** How far it is scattered, as a share of the picture's height. Default 0.2. */
      radius?: number;
    };
    /** Cel shading, with ink outlines. */
    toon?: {
      /** Default false. */
      enabled?: boolean;
      /** The tones on the side that faces a light. Default 2. */
      bands?: number;
      /** The share of a band that blends into the next. Default 0.05. */
      softness?: number;
      /** The strength of the spot on glossy surfaces. Default 0.6. */
      highlight?: number;
      /** The strength of the light along lit edges. Default 0.3. */
      rim?: number;
      outline?: {
        /** In a picture 1,080 pixels high, and in proportion in others. 0 draws no lines. In px. Default 2. */
        width?: number;
        /** An ink, which is lit as the surface is. Default: the surface's colour, darkened. */
        color?: string;
        /** A fold that is sharper than this gets a line. In °. Default 50. */
        crease?: number;
        /** Lines have faded away this far from the eye. Default: never. In m. */
        distance?: number;
      };
    };
    /** Screens, mirrors, windows and portals. */
    views?: {
      /** Default true. */
      enabled?: boolean;
      /** How many openings are seen one within another. The next is blank. Default 3. */
      depth?: number;
    };
  };
  /** By name. A world opens on `main`, or else the first. */
  cameras?: Record<string, {
    position: readonly [number, number, number];
    target?: readonly [number, number, number];
    /** Vertical. In °. Default 50. */
    fov?: number;
    /** Its own exposure and bloom. */
    lens?: {
      /** In place of the world's. */
      exposure?: {
        /** A fixed exposure, at ISO 100: 15 suits noon, 7 a room and 1 a lamp-lit street. Default: metered. In EV. */
        ev?: number;
        /** Brightens the picture, or darkens it if negative. In stops. */
        compensation?: number;
      };
      /** In place of the world's. */
      bloom?: {
        enabled?: boolean;
        /** The share of all light that the lens scatters. */
        strength?: number;
        /** How far it is scattered, as a share of the picture's height. */
        radius?: number;
      };
    };
    /** How it leaves its position as time passes. Without it, it is fixed. */
    move?: /** Circles its target, about Y. */
    {
      type: "orbit";
      /** For one turn. In s. Default 12. */
      seconds?: number;
      /** Seen from above. Default false. */
      clockwise?: boolean;
    } | /** Keeps up with something that moves. */
    {
      type: "follow";
      /** The id of what it follows. */
      placement?: number;
      /** In play, in place of that: one of `characters`, or `player 1` to `player 4`. */
      character?: string;
      /** `track` moves with it, `ride` also turns with it, and `aim` only looks after it. Default "track". */
      mode?: "track" | "ride" | "aim";
    } | /** Flies along a smooth curve. */
    {
      type: "path";
      /** In the world. It glides from its position through these, at an even pace. */
      points: Array<readonly [number, number, number]>;
      /** For the whole way. In s. Default 10. */
      seconds?: number;
      /** Goes round. Otherwise it goes there and back. Default false. */
      closed?: boolean;
      /** Default "target". */
      looks?: "target" | "ahead";
    };
  }>;
  /** By name. Places with no solid, such as spawn points, which a GLB carries. */
  empties?: Record<string, {
    /** The id of the placement that it moves, hides and is deleted with. */
    parent?: number;
    /** Applied first. One factor or three; a negative one mirrors. */
    scale?: number | readonly [number, number, number];
    /** Degrees about the fixed X, then Y, then Z axes; or a quaternion [x, y, z, w]. */
    rotation?: readonly [number, number, number] | readonly [number, number, number, number];
    /** Applied last. */
    position?: readonly [number, number, number];
    /** Your own keys, with any JSON values. A GLB has them as the node's `extras`. */
    properties?: Record<string, unknown>;
  }>;
  /** By name. Rectangles that show a picture, and give its light. */
  screens?: Record<string, {
    /** Of its white. In nits. Default 300. */
    luminance?: number;
    /** sRGB. It tints the picture. Default "#ffffff". */
    color?: string;
    /** Whether it lights what is in front of it. Default true. */
    lights?: boolean;
    /** Width and height. */
    size?: readonly [number, number];
    /** Of its centre. */
    position?: readonly [number, number, number];
    /** It is seen from its +Z. */
    rotation?: readonly [number, number, number] | readonly [number, number, number, number];
    /** The id of the placement in whose frame it lies. It moves, hides and is deleted with it. */
    parent?: number;
    /** One of the `slots` of its parent's creation, which it rides. */
    slot?: string;
    /** Leaves it out of the view and of play. */
    hidden?: boolean;
  } & (/** What a camera films, through its own lens. */
  {
    type: "camera";
    /** One of `cameras`. */
    camera?: string;
  } | /** A PNG or a JPEG. */
  {
    type: "image";
    file?: string;
    /** For a picture whose shape is not the screen's. Default "contain". */
    fit?: "contain" | "cover" | "stretch";
  } | /** A WebM or an MP4, in a loop and without sound. */
  {
    type: "video";
    file?: string;
    /** For a picture whose shape is not the screen's. Default "contain". */
    fit?: "contain" | "cover" | "stretch";
  } | /** An even glow. */
  {
    type: "color";
  } | /** Letters that glow. */
  {
    type: "text";
    /** As large as fits. A `\n` starts a new line. Default "Text". */
    text?: string;
    /** Default: Inter SemiBold. */
    font?: string;
    /** Default "centre". */
    align?: "centre" | "left" | "right";
    /** sRGB. Default "#000000". */
    background?: string;
  } | /** A shader pane. */
  {
    type: "pane";
    /** One of `shaderPanes`. */
    pane?: string;
    /** Whether the pane gets the pointer. Default false. */
    pointer?: boolean;
    /** For a picture whose shape is not the screen's. Default "contain". */
    fit?: "contain" | "cover" | "stretch";
  })>;
  /** By name. Mirrors, windows and portals. */
  openings?: Record<string, {
    /** Of its centre. */
    position?: readonly [number, number, number];
    /** It is seen from its +Z. */
    rotation?: readonly [number, number, number] | readonly [number, number, number, number];
    /** The id of the placement in whose frame it lies. It moves, hides and is deleted with it. */
    parent?: number;
    /** One of the `slots` of its parent's creation, which it rides. */
    slot?: string;
    /** Leaves it out of the view and of play. */
    hidden?: boolean;
  } & (/** Shows what is in front of it. */
  {
    type: "mirror";
    /** sRGB. The share of light that it passes on. Default "#f5f5f5". */
    color?: string;
    /** Width and height. */
    size?: readonly [number, number];
  } | /** Shows another place. */
  {
    type: "window";
    /** The opening that it looks out of, or a spawn point or an empty that it stands on. In another world the default is where that starts. */
    to?: string;
    /** Another world file. Default: this one. */
    world?: string;
    /** sRGB. The share of light that it passes on. Default "#ffffff". */
    color?: string;
    /** Width and height. */
    size?: readonly [number, number];
  } | /** Shows another place, and carries there whatever enters it. */
  {
    type: "portal";
    /** The opening that it looks out of, or a spawn point or an empty that it stands on. In another world the default is where that starts. */
    to?: string;
    /** Another world file. Default: this one. */
    world?: string;
    /** In play, its parent is hollow this far behind it, so that a wall lets bodies in. In m. Default 0.8. */
    depth?: number;
    /** sRGB. The share of light that it passes on. Default "#ffffff". */
    color?: string;
    /** Width and height. */
    size?: readonly [number, number];
  })>;
  /** By name. Text that is printed on the surfaces behind it, with no bake. */
  decals?: Record<string, {
    /** As large as fits. A `\n` starts a new line. Default "Text". */
    text?: string;
    /** Default: Inter SemiBold. */
    font?: string;
    /** Default "centre". */
    align?: "centre" | "left" | "right";
    /** sRGB. Default "#1c1c1c". */
    color?: string;
    /** Default 1. */
    opacity?: number;
    /** It marks the surfaces within this of its plane. In m. Default 0.1. */
    depth?: number;
    /** Width and height. */
    size?: readonly [number, number];
    /** Of its centre. */
    position?: readonly [number, number, number];
    /** It is seen from its +Z. */
    rotation?: readonly [number, number, number] | readonly [number, number, number, number];
    /** The id of the placement in whose frame it lies. It moves, hides and is deleted with it. */
    parent?: number;
    /** One of the `slots` of its parent's creation, which it rides. */
    slot?: string;
    /** Leaves it out of the view and of play. */
    hidden?: boolean;
  }>;
  /** By name. Pictures that your own WGSL draws. */
  shaderPanes?: Record<string, {
    /** WGSL with one or more `@pass` functions. */
    file?: string;
    /** Each pass's width and height in pixels. */
    size?: readonly [number, number];
    /** By name. The file declares them, with their ranges and defaults. */
    sliders?: Record<string, number>;
    /** By the name that the file declares. Default: the camera or the pane of that name. */
    images?: Record<string, {
      type: "camera";
      /** One of `cameras`. */
      camera?: string;
    } | {
      type: "image";
      file?: string;
    } | {
      type: "video";
      file?: string;
    } | {
      type: "pane";
      /** One of `shaderPanes`. */
      pane?: string;
    }>;
  }>;
  /** By name. Ways to divide the view. */
  layouts?: Record<string, {
    panes: Array<{
      /** Left, top, width and height, as shares of the view's. Later panes lie on top. */
      rect?: readonly [number, number, number, number];
    } & (/** A player's view. Outside play, seat 1 is the editor's own. */
    {
      type: "seat";
      /** Default 1. */
      seat?: number;
    } | /** A camera. */
    {
      type: "camera";
      /** One of `cameras`. */
      camera?: string;
    } | /** A drawing of the world along an axis, which can be panned and zoomed. */
    {
      type: "parallel";
      /** Default "top". */
      from?: "top" | "front" | "side";
    } | /** A shader pane, which gets the pointer. */
    {
      type: "pane";
      /** One of `shaderPanes`. */
      pane?: string;
    })>;
    /** In which the panes glide to their places. In s. Default 0.3. */
    seconds?: number;
  }>;
  /** The settings of the simulation. */
  play?: {
    /** Ticks in a second. Default 60. */
    rate?: number;
    /** Characters feel twice as much, so that jumps are brisk. In m/s². Default 9.81. */
    gravity?: number;
    /** One of `spawns` or `empties`, where the first player starts. */
    spawn?: string;
    /** What falls below this height starts again. Without it, 50 m under the world. In m. */
    abyss?: number;
    /** The players' build and pace. */
    player?: {
      /** The creation that is drawn for it: feet at the origin, facing -Z. */
      figure?: string;
      /** Of its capsule. At least twice the radius counts. In m. Default 1.8. */
      height?: number;
      /** In m. Default 0.3. */
      radius?: number;
      /** A heavier character pushes harder. In kg. Default 80. */
      mass?: number;
      /** In m/s. Default 3.5. */
      walk?: number;
      /** In m/s. Default 7. */
      run?: number;
      /** How high a held jump lifts its feet. In m. Default 1.1. */
      jump?: number;
      /** The highest ledge that it walks up. In m. Default 0.4. */
      step?: number;
      /** The steepest ground that it stands on. In °. Default 46. */
      slope?: number;
    };
  };
  /** By name. Where players start and arrive. */
  spawns?: Record<string, {
    /** Of a character's feet. */
    position?: readonly [number, number, number];
    /** A character faces its -Z. */
    rotation?: readonly [number, number, number] | readonly [number, number, number, number];
    /** The id of the placement that it moves, hides and is deleted with. */
    parent?: number;
  }>;
  /** By name. Boxes that send whatever enters them to a spawn point. */
  teleports?: Record<string, {
    /** One of `spawns` or `empties`. Without it, nothing is sent. */
    to?: string;
    /** Of the centre of its box. */
    position?: readonly [number, number, number];
    /** Degrees about the fixed X, then Y, then Z axes; or a quaternion [x, y, z, w]. */
    rotation?: readonly [number, number, number] | readonly [number, number, number, number];
    /** Full lengths. */
    size?: readonly [number, number, number];
    /** `keep` turns it, and the traveller, from the teleport's frame to the target's. Default "stop". */
    velocity?: "stop" | "keep";
    /** Default "all". */
    takes?: "all" | "characters" | "bodies";
    /** The id of the placement that it moves, hides and is deleted with. */
    parent?: number;
  }>;
  /** By name. Those who stand or walk in the world besides the players. */
  characters?: Record<string, {
    /** Of its feet. */
    position?: readonly [number, number, number];
    /** It faces its own -Z, and stays upright. */
    rotation?: readonly [number, number, number] | readonly [number, number, number, number];
    /** It walks to each of these points in turn, and starts again. */
    route?: Array<readonly [number, number, number]>;
    /** The creation that is drawn for it: feet at the origin, facing -Z. */
    figure?: string;
    /** Of its capsule. At least twice the radius counts. In m. Default 1.8. */
    height?: number;
    /** In m. Default 0.3. */
    radius?: number;
    /** A heavier character pushes harder. In kg. Default 80. */
    mass?: number;
    /** In m/s. Default 3.5. */
    walk?: number;
    /** In m/s. Default 7. */
    run?: number;
    /** How high a held jump lifts its feet. In m. Default 1.1. */
    jump?: number;
    /** The highest ledge that it walks up. In m. Default 0.4. */
    step?: number;
    /** The steepest ground that it stands on. In °. Default 46. */
    slope?: number;
  }>;
  /** The settings that an export starts from, by format. */
  export?: {
    /** The one that the export dialog opens on. */
    format?: "glb" | "obj" | "ply" | "stl" | "3mf";
    glb?: {
      /** Default `mm` for STL and 3MF, and otherwise `m`. */
      units?: "m" | "mm";
      /** Default `z` for STL and 3MF, and otherwise `y`. */
      up?: "y" | "z";
      /** Simplifies, and strays no farther than this from the bake. In m. */
      error?: number;
      /** Simplifies until a file has no more, or until `error` is reached. */
      triangles?: number;
      /** Simplifies to the size of the view's level. */
      lod?: number;
      /** Writes the lattice as it is baked: no merging, and paint by whole cells. */
      raw?: boolean;
      /** Bakes overlapping placements into one solid. */
      fuse?: boolean;
      /** Writes a file for each creation. */
      each?: boolean;
      /** GLB and OBJ. `lightmap`, for GLB alone, adds a second set with wider margins. */
      uvs?: "none" | "texture" | "lightmap";
      /** GLB. Adds up to this many levels of detail, each with half the triangles. */
      levels?: number;
      /** GLB. `false` bakes no textures, and gives each material its plain numbers. */
      textures?: boolean;
      /** GLB. Of baked textures. The default, 0, chooses one for each solid. In texels/m. */
      texelDensity?: number;
      /** GLB. The longest side of a baked texture. Default 2048. */
      textureSize?: 64 | 128 | 256 | 512 | 1024 | 2048 | 4096 | 8192;
      /** GLB. `false` leaves the lights out. */
      lights?: boolean;
      /** GLB. `false` leaves the cameras out. */
      cameras?: boolean;
      /** GLB. `false` writes all at rest, with no animation, slots or skins. */
      motion?: boolean;
      /** GLB. `godot` adds collision, and scales light to its energies. */
      preset?: "none" | "godot";
    };
    obj?: {
      /** Default `mm` for STL and 3MF, and otherwise `m`. */
      units?: "m" | "mm";
      /** Default `z` for STL and 3MF, and otherwise `y`. */
      up?: "y" | "z";
      /** Simplifies, and strays no farther than this from the bake. In m. */
      error?: number;
      /** Simplifies until a file has no more, or until `error` is reached. */
      triangles?: number;
      /** Simplifies to the size of the view's level. */
      lod?: number;
      /** Writes the lattice as it is baked: no merging, and paint by whole cells. */
      raw?: boolean;
      /** Bakes overlapping placements into one solid. */
      fuse?: boolean;
      /** Writes a file for each creation. */
      each?: boolean;
      /** GLB and OBJ. `lightmap`, for GLB alone, adds a second set with wider margins. */
      uvs?: "none" | "texture" | "lightmap";
    };
    ply?: {
      /** Default `mm` for STL and 3MF, and otherwise `m`. */
      units?: "m" | "mm";
      /** Default `z` for STL and 3MF, and otherwise `y`. */
      up?: "y" | "z";
      /** Simplifies, and strays no farther than this from the bake. In m. */
      error?: number;
      /** Simplifies until a file has no more, or until `error` is reached. */
      triangles?: number;
      /** Simplifies to the size of the view's level. */
      lod?: number;
      /** Writes the lattice as it is baked: no merging, and paint by whole cells. */
      raw?: boolean;
      /** Bakes overlapping placements into one solid. */
      fuse?: boolean;
      /** Writes a file for each creation. */
      each?: boolean;
    };
    stl?: {
      /** Default `mm` for STL and 3MF, and otherwise `m`. */
      units?: "m" | "mm";
      /** Default `z` for STL and 3MF, and otherwise `y`. */
      up?: "y" | "z";
      /** Simplifies, and strays no farther than this from the bake. In m. */
      error?: number;
      /** Simplifies until a file has no more, or until `error` is reached. */
      triangles?: number;
      /** Simplifies to the size of the view's level. */
      lod?: number;
      /** Writes the lattice as it is baked: no merging, and paint by whole cells. */
      raw?: boolean;
      /** Bakes overlapping placements into one solid. */
      fuse?: boolean;
      /** Writes a file for each creation. */
      each?: boolean;
    };
    "3mf"?: {
      /** Default `mm` for STL and 3MF, and otherwise `m`. */
      units?: "m" | "mm";
      /** Default `z` for STL and 3MF, and otherwise `y`. */
      up?: "y" | "z";
      /** Simplifies, and strays no farther than this from the bake. In m. */
      error?: number;
      /** Simplifies until a file has no more, or until `error` is reached. */
      triangles?: number;
      /** Simplifies to the size of the view's level. */
      lod?: number;
      /** Writes the lattice as it is baked: no merging, and paint by whole cells. */
      raw?: boolean;
      /** Bakes overlapping placements into one solid. */
      fuse?: boolean;
      /** Writes a file for each creation. */
      each?: boolean;
    };
  };
};

export type SolidNode = {
  /** Names the node for commands. Unique in its creation. */
  id?: string;
  /** What messages and the editor call the node. */
  name?: string;
  /** The editor lists neighbours with the same folder together. The solid is the same. */
  folder?: string;
  /** Applied first. One factor or three; a negative one mirrors. */
  scale?: number | readonly [number, number, number];
  /** Degrees about the fixed X, then Y, then Z axes; or a quaternion [x, y, z, w]. */
  rotation?: readonly [number, number, number] | readonly [number, number, number, number];
  /** Applied last. */
  position?: readonly [number, number, number];
  /** One of `materials`. Without it, the group's. */
  material?: string;
  /** Applied in order, in the node's own frame, before its transform. */
  modifiers?: Modifiers;
  /** How the node enters the running distance. Default `union`. */
  blend?: "union" | "subtract" | "intersect" | "xor" | "paint" | "groove" | "pipe" | "emboss" | "morph";
  /** The seam's width k, in the parent's metres. Default `0`. In m. */
  smooth?: number;
  /** The form of the seam, once `smooth` gives it a width. Default `round`. */
  edge?: "round" | "chamfer" | "stairs";
  /** In a `stairs` seam. Default `3`. */
  edgeSteps?: number;
  /** Of a `groove` or a `pipe`, in the parent's metres. Default `0.1`. In m. */
  blendWidth?: number;
  /** Of a `groove` or an `emboss`, in the parent's metres. Default `0.05`. In m. */
  blendDepth?: number;
  /** How far a `morph` goes to the node. Default `0.5`. */
  blendMix?: number;
  /** `{cell, bounds}`: makes the node a bake group, a solid of its own in its creation. `false`, on a `mesh`, places its triangles as they are. */
  bake?: Bake;
  /** One of the creation's `slots`. The node rides it as a bake group or, within a skin, as a member. */
  slot?: string;
  /** `{width}`, on a group: a bake group that bends with the nodes in it that have a `slot`. */
  skin?: Skin;
  /** Leaves the node out of the solid. */
  hidden?: boolean;
  /** The editor does not pick, move or delete it. */
  locked?: boolean;
} & (/** A ball. */
{
  shape: "sphere";
  /** In m. */
  radius: number;
} | /** A box. Rounding cuts inward, so the size holds. */
{
  shape: "box";
  /** Full lengths along X, Y and Z. */
  size: readonly [number, number, number];
  /** Radius of the edges, up to half the shortest side. In m. Default 0. */
  round?: number;
} | /** A cylinder along Y. */
{
  shape: "cylinder";
  /** In m. */
  radius: number;
  /** In m. */
  height: number;
  /** Radius of the rims, up to the radius or half the height. In m. Default 0. */
  round?: number;
} | /** A cone along Y with its base at the bottom, pointed or cut off. */
{
  shape: "cone";
  /** At the bottom. In m. */
  radius: number;
  /** In m. Default 0. */
  topRadius?: number;
  /** In m. */
  height: number;
} | /** A rod along Y with round ends. */
{
  shape: "capsule";
  /** In m. */
  radius: number;
  /** Between the centres of the two caps. In m. */
  length: number;
} | /** A ring that lies in XZ. */
{
  shape: "torus";
  /** From the centre to the middle of the tube. In m. */
  radius: number;
  /** The tube's radius. In m. */
  tube: number;
} | /** A ball with a radius for each axis. */
{
  shape: "ellipsoid";
  radii: readonly [number, number, number];
} | /** All below y = 0. An intersection or the creation's `bounds` must limit it. */
{
  shape: "plane";
} | /** A polygon in XY, concave or not and of either winding, centred along Z. */
{
  shape: "extrude";
  /** In m. */
  depth: number;
  /** Radius of the rims of both faces, up to half the depth. In m. Default 0. */
  round?: number;
  /** The corners, as [x, y]. A third number rounds a corner by that radius, as far as it fits. */
  profile: Array<readonly [number, number, number?]>;
  /** Run smoothly through the points. One with a third number, even 0, stays a corner. Default false. */
  curve?: boolean;
  /** Outlines like `profile`, which are cut out of it. */
  holes?: Array<Array<readonly [number, number, number?]>>;
} | /** A closed polygon turned about Y. */
{
  shape: "revolve";
  /** The corners, as [r, y]. A third number rounds a corner by that radius, as far as it fits. */
  profile: Array<readonly [number, number, number?]>;
  /** Run smoothly through the points. One with a third number, even 0, stays a corner. Default false. */
  curve?: boolean;
  /** Outlines like `profile`, which are cut out of it. */
  holes?: Array<Array<readonly [number, number, number?]>>;
} | /** A sphere swept along points, changing its radius on the way. */
{
  shape: "path";
  /** Each is [x, y, z, radius]. */
  points: Array<readonly [number, number, number, number]>;
  /** Follow a smooth spline through the points. Default false. */
  curve?: boolean;
} | /** Two balls on Y and the cone that touches both: a limb, a horn or a drop. */
{
  shape: "roundcone";
  /** Of the lower ball. In m. */
  radius: number;
  /** Of the upper ball. In m. Default 0. */
  topRadius?: number;
  /** Between the centres of the two balls. In m. */
  length: number;
} | /** A regular polygon along Y, with a flat side towards +Z. */
{
  shape: "prism";
  /** Default 6. */
  sides?: number;
  /** From the axis to a corner. In m. */
  radius: number;
  /** In m. */
  height: number;
  /** Radius of the outer edges, as far as it fits. It cuts inward. In m. Default 0. */
  round?: number;
} | /** A star in XY with a tip towards +Y, centred along Z. */
{
  shape: "star";
  /** Default 5. */
  tips?: number;
  /** From the centre to a tip. In m. */
  radius: number;
  /** From the centre to a notch. In m. */
  innerRadius: number;
  /** In m. */
  depth: number;
  /** Radius of the outer edges, as far as it fits. It cuts inward. In m. Default 0. */
  round?: number;
} | /** A box whose top has another width along X: a keystone, a dovetail or a roof. */
{
  shape: "trapezoid";
  /** The width of the bottom, the height and the depth. */
  size: readonly [number, number, number];
  /** At 0 the top is a ridge. In m. */
  topWidth: number;
  /** Radius of the outer edges, as far as it fits. It cuts inward. In m. Default 0. */
  round?: number;
} | /** Half of a box: a ramp that rises towards +X. */
{
  shape: "wedge";
  /** Full lengths of the box along X, Y and Z. */
  size: readonly [number, number, number];
  /** Radius of the outer edges, as far as it fits. It cuts inward. In m. Default 0. */
  round?: number;
} | /** A solid flight of equal steps that rises towards +X. */
{
  shape: "stairs";
  /** Full lengths of the flight along X, Y and Z. */
  size: readonly [number, number, number];
  /** Default 5. */
  steps?: number;
  /** Radius of the outer edges, as far as it fits. It cuts inward. In m. Default 0. */
  round?: number;
} | /** Two spherical caps that meet in a rim in XZ. Thicker than it is wide, it is a pointed spindle. */
{
  shape: "lens";
  /** Of the rim. In m. */
  radius: number;
  /** Along Y. In m. */
  thickness: number;
} | /** Between an octahedron, an ellipsoid and a box: a cushion, a pebble or a bar of soap. */
{
  shape: "superellipsoid";
  radii: readonly [number, number, number];
  /** 1 has flat facets, 2 is round, and more is squarer. Default 4. */
  exponent?: number;
  /** The same for the outline from the side, if it differs from that from above. */
  verticalExponent?: number;
} | /** A box of one endlessly winding wall, light and stiff. Intersect it to fill another shape. */
{
  shape: "gyroid";
  /** Full lengths of the box along X, Y and Z. */
  size: readonly [number, number, number];
  /** The pattern repeats after this along each axis. In m. */
  period: number;
  /** Of the wall. From about a third of the period it fills the box. In m. */
  thickness: number;
} | /** A threaded rod along Y, with the ISO metric profile unless told otherwise. With a `clearance`, the cutter for its nut. */
{
  shape: "thread";
  /** To the crests: 0.004 for M8. The same for a bolt and for its nut. In m. */
  radius: number;
  /** In m. */
  height: number;
  /** From one crest to the next: 0.00125 for M8. In m. */
  pitch: number;
  /** Makes the cutter for an internal thread, to be subtracted: larger by this gap all round, with chamfers that flare. In m. */
  clearance?: number;
  /** The ends that have a 45° lead-in. Default "both". */
  chamfer?: "both" | "top" | "bottom" | "none";
  /** Ridges wound side by side. Default 1. */
  starts?: number;
  /** Default false. */
  leftHand?: boolean;
  /** Between the flanks. In °. Default 60. */
  angle?: number;
  /** From crest to root, as far as it fits. Without it, ISO's 0.541 of the pitch. In m. */
  depth?: number;
} | /** Solid letters in XY, which read from +Z. */
{
  shape: "text";
  /** A `\n` starts a new line. */
  text: string;
  /** Of a capital letter. In m. */
  height: number;
  /** Centred along Z. In m. */
  depth: number;
  /** Radius of the rims of both faces, up to half the depth. In m. Default 0. */
  round?: number;
  /** A `.ttf`, `.otf`, `.woff` or `.woff2`. Default: Inter SemiBold. */
  font?: string;
  /** Which part of each line is at x = 0. Default "centre". */
  align?: "centre" | "left" | "right";
  /** From one baseline to the next, in heights. Default 1.6. */
  lineSpacing?: number;
  /** Added between letters. In m. Default 0. */
  letterSpacing?: number;
} | /** What an SVG paints, centred in XY and given a depth. */
{
  shape: "svg";
  /** An `.svg`. */
  file: string;
  /** Of what it paints. Default: as the file has it. In m. */
  width?: number;
  /** Centred along Z. In m. */
  depth: number;
  /** Radius of the rims of both faces, up to half the depth. In m. Default 0. */
  round?: number;
} | /** What an SVG paints, turned about Y. Its left edge is the axis. */
{
  shape: "svgrevolve";
  /** An `.svg` of the right half of a section. */
  file: string;
  /** Of what it paints. Default: as the file has it. In m. */
  height?: number;
  /** From the axis to its left edge. In m. Default 0. */
  offset?: number;
} | /** A slab in XZ whose top follows a PNG's greys. Black is at y = 0, and the picture's top towards -Z. */
{
  shape: "heightmap";
  /** A `.png`. */
  file: string;
  /** Along X. In m. */
  width: number;
  /** Along Z. Default: in the picture's proportions. In m. */
  depth?: number;
  /** Of white. In m. */
  height: number;
  /** The thickness under black. Default: a tenth of the height. In m. */
  base?: number;
} | /** An STL, OBJ or GLB as a solid, where its own coordinates put it. */
{
  shape: "mesh";
  /** An `.stl`, `.obj` or `.glb`. */
  file: string;
  /** The file's. Default: `mm` for STL, else `m`. */
  units?: "m" | "cm" | "mm" | "in";
  /** The file's. Default: `z` for STL, else `y`. */
  up?: "y" | "z";
} | /** A field scope: its list folds alone, and enters its parent as one shape. */
{
  shapes: Array<SolidNode>;
});

export type Modifiers = Array</** The solid and its reflection. What crosses the mirror is kept on both sides. */
{
  op: "mirror";
  /** The axis that is reversed. */
  axis: "x" | "y" | "z";
} | /** Copies at 0, 1, … `count - 1` spacings. Each is whole, wherever it reaches. */
{
  op: "repeat";
  spacing: readonly [number, number, number];
  count: readonly [number, number, number];
} | /** Whole copies turned evenly about Y. */
{
  op: "radial";
  count: number;
} | /** A `repeat` whose whole copies are each moved, turned and shrunk at random. */
{
  op: "jitter";
  spacing: readonly [number, number, number];
  count: readonly [number, number, number];
  /** The most that a copy moves, either way. */
  shift?: readonly [number, number, number];
  /** The most that it turns about each axis, either way. */
  turn?: readonly [number, number, number];
  /** The most that it shrinks, as a share of its size. Default 0. */
  shrink?: number;
  /** Another number gives another pattern. Default 0. */
  seed?: number;
} | /** Whole copies at every spacing, in both directions, as far as bounds allow. */
{
  op: "endless";
  /** Zero leaves an axis out. */
  spacing: readonly [number, number, number];
  /** `{min, max}`: keeps the copies that are moved to within this box. Without it, an intersection or the creation's `bounds` must limit them. */
  bounds?: {
    min: readonly [number, number, number];
    max: readonly [number, number, number];
  };
} | /** Whole copies, turned and reflected over a plane by one of the 17 wallpaper groups. */
{
  op: "wallpaper";
  /** In crystallographic notation. */
  group: "p1" | "p2" | "pm" | "pg" | "cm" | "pmm" | "pmg" | "pgg" | "cmm" | "p4" | "p4m" | "p4g" | "p3" | "p3m1" | "p31m" | "p6" | "p6m";
  /** Along the plane's two axes. Groups from `p4` on use the first alone. */
  spacing: readonly [number, number];
  /** In which the pattern lies. Default "xz". */
  plane?: "xz" | "xy" | "zy";
  /** A corner of a cell, which the copies turn about and are reflected through. */
  pivot?: readonly [number, number, number];
  /** `{min, max}`: keeps the copies that are moved to within this box. Without it, an intersection or the creation's `bounds` must limit them. */
  bounds?: {
    min: readonly [number, number, number];
    max: readonly [number, number, number];
  };
} | /** Whole copies at even steps in the logarithm of their distance from a point: nested shells, or with a turn a spiral. */
{
  op: "logspherical";
  /** Each copy's size, as a share of the one before. */
  ratio: number;
  /** Copies beyond the limit of a scale factor are left out. */
  count: number;
  /** About Y, from each copy to the next. In °. Default 0. */
  turn?: number;
  /** The point that they shrink to and turn about. */
  pivot?: readonly [number, number, number];
} | /** Turns each level of the solid about +Y, by more the higher it is. */
{
  op: "twist";
  /** In °/m. */
  rate: number;
} | /** Bends the solid round an arc. Its middle line keeps its length. */
{
  op: "bend";
  /** Between the two ends. In °. */
  angle: number;
  /** Of the part that bends, centred on the origin. The rest stays straight. In m. */
  length: number;
  /** The axis that bends. Y and Z bend to +X, and X to +Y. Default "y". */
  axis?: "x" | "y" | "z";
  /** Turns the side that it bends to about the axis. In °. Default 0. */
  heading?: number;
} | /** Narrows or widens the solid evenly along an axis. */
{
  op: "taper";
  /** The scale across the axis at the upper end. At the lower it is 1. */
  factor: number;
  /** Of the part that tapers, centred on the origin. In m. */
  length: number;
  /** Default "y". */
  axis?: "x" | "y" | "z";
} | /** Parts the solid at its origin and draws the cut out straight. Its ends keep their form. */
{
  op: "elongate";
  /** What is added along each axis, half to each side. */
  length: readonly [number, number, number];
} | /** Pushes the solid about by noise, along all three axes. Thin parts wander, and stay whole. */
{
  op: "warp";
  /** The most that the surface moves, either way. Mostly it moves a third as far. In m. */
  amount: number;
  /** Of the largest bumps. In m. */
  size: number;
  /** Layers, each half the size of the last. Default 3. */
  octaves?: number;
  /** Each octave's height, as a share of the last's. Default 0.5. */
  roughness?: number;
  /** Multiplies `size` along each axis. */
  stretch?: readonly [number, number, number];
  /** Another number gives another pattern. Default 0. */
  seed?: number;
} | /** Moves the surface in and out by noise: rock, or when stretched, bark. */
{
  op: "displace";
  /** The most that the surface moves, either way. Mostly it moves a third as far. In m. */
  amount: number;
  /** Of the largest bumps. In m. */
  size: number;
  /** Layers, each half the size of the last. Default 3. */
  octaves?: number;
  /** Each octave's height, as a share of the last's. Default 0.5. */
  roughness?: number;
  /** Multiplies `size` along each axis. */
  stretch?: readonly [number, number, number];
  /** Another number gives another pattern. Default 0. */
  seed?: number;
  /** `ridged` has sharp crests, and `billowy` sharp valleys. Default "smooth". */
  style?: "smooth" | "ridged" | "billowy";
} | /** Cuts the surface into irregular cells: cobbles, or cracked mud. */
{
  op: "cells";
  /** `stones` are rounded, and `cracks` leave flat plates with sharp rims. Default "stones". */
  style?: "stones" | "cracks";
  /** Of a cell. In m. */
  size: number;
  /** Of the joints. The cells keep the surface where it was. In m. */
  depth: number;
  /** A joint's width, as a share of `size`. Default 0.4 for stones, 0.12 for cracks. */
  joint?: number;
  /** At 0 the cells are cubes. Default 0.8. */
  irregularity?: number;
  /** Multiplies `size` along each axis. */
  stretch?: readonly [number, number, number];
  /** Another number gives another pattern. Default 0. */
  seed?: number;
} | /** A wall of this thickness, centred on the surface. */
{
  op: "onion";
  /** In m. */
  thickness: number;
} | /** Keeps a wall of this thickness inside the surface, so that the outer size holds. */
{
  op: "hollow";
  /** In m. */
  thickness: number;
} | /** Moves the surface outward; a negative amount shrinks the solid. */
{
  op: "dilate";
  /** In m. */
  amount: number;
}>;

export type Bake = {
  /** In the creation's metres. Without it, the creation's cell. In m. */
  cell?: number;
  /** `{min, max}`: the solid is cut off at this box, in the node's own frame. */
  bounds?: {
    min: readonly [number, number, number];
    max: readonly [number, number, number];
  };
} | false;

export type Skin = {
  /** In the creation's metres. Members share the surface where they are this near to a tie. In m. Default 0.1. */
  width?: number;
};

export type Keys = Array<{
  /** In s. */
  time: number;
  /** Of its size at rest. One factor or three. */
  scale?: number | readonly [number, number, number];
  /** From rest. Angles change as numbers, so 360 is a whole turn; a quaternion takes the shorter way. */
  rotation?: readonly [number, number, number] | readonly [number, number, number, number];
  /** From rest. */
  position?: readonly [number, number, number];
  /** The way to the next key. Default: `linear`. `hold` stays, and then jumps. */
  ease?: "linear" | "smooth" | "in" | "out" | "hold";
}>;
