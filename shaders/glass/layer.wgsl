// Glass is culled and drawn apart from the rest. With the feature off, it is drawn as if opaque.

override HAS_GLASS = false;
// Whether this cull is the glass's. Its thickness needs every face of a solid or none, so then only
// whole placements are left out for being hidden, and no triangle for facing away.
override DRAWS_GLASS = false;
