/** A drag of this type carries a creation's name. Dropping it in the viewport places a copy. */
export const CREATION_DRAG_TYPE = 'application/x-kiln-creation';
