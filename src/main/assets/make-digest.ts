/** Each reader loads only when a file needs it. */
import type { Digest, Outlines } from '../../shared/assets/digests';
import type { MeshFormat } from '../../shared/assets/meshes/formats';
import type { Recipe } from '../../shared/assets/recipes';

export interface Order {
  readonly bytes: Uint8Array;
  readonly extension: string;
  readonly recipe: Recipe;
}

export async function makeDigest({ bytes, extension, recipe }: Order): Promise<Digest> {
  switch (recipe.product) {
    case 'triangles':
    case 'brick': {
      const { readMesh } = await import('../../shared/assets/meshes/read-mesh');
      const mesh = await readMesh(bytes, extension as MeshFormat, recipe);
      if (recipe.product === 'triangles') return { ...mesh, notes: [] };
      const { refuseVast, sampleMesh } = await import('../../shared/assets/brick/sample-mesh');
      refuseVast(mesh, recipe.spacing);
      return sampleMesh(mesh, recipe.spacing);
    }
    case 'font':
      (await import('./font')).openFont(bytes).layout(' ');
      return { notes: [] };
    case 'lettering': {
      const [{ openFont }, { letteringOf }] = await Promise.all([
        import('./font'),
        import('../../shared/assets/outlines/lettering'),
      ]);
      return letteringOf(openFont(bytes), recipe);
    }
    case 'inscription': {
      const [{ inscriptionOf }, { texelsOf }] = await Promise.all([
        import('../../shared/assets/outlines/inscription'),
        import('../../shared/assets/mipmaps'),
      ]);
      const plain = { height: 1, lineSpacing: 1.6, letterSpacing: 0, tolerance: 1e-3 };
      const lettering = { ...recipe, ...plain, product: 'lettering' } as const;
      const outlines = (await makeDigest({ bytes, extension, recipe: lettering })) as Outlines;
      const room = plain.lineSpacing * recipe.text.split('\n').length;
      return { ...texelsOf(inscriptionOf(outlines, room), 'data'), notes: [] };
    }
    case 'drawing':
      return (await import('../../shared/assets/svg/drawing')).drawingOf(bytes, recipe);
    case 'heights': {
      const [{ readPng }, { heightsOf }] = await Promise.all([
        import('./png'),
        import('../../shared/assets/heights'),
      ]);
      return heightsOf(readPng(bytes), recipe);
    }
    case 'texels': {
      const [{ readPhoto }, { texelsOf }] = await Promise.all([
        import('./photo'),
        import('../../shared/assets/mipmaps'),
      ]);
      return { ...texelsOf(readPhoto(bytes), recipe.use), notes: [] };
    }
  }
}
