import { type Document, type Material, type Texture, TextureInfo } from '@gltf-transform/core';
import {
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsVolume,
} from '@gltf-transform/extensions';

import { linearColor } from '../../../shared/document/color';
import { perAxis } from '../../../shared/geometry/vector';
import { type Finish, finishOf } from '../finishes';
import type { Body } from '../format';
import type { Stage } from '../stage';
import type { Coat, Image } from '../textures/skin';
import { hueAndStrength } from './lights';
import { thicknessOf } from './thickness';

export const MATERIAL_EXTENSIONS = [
  KHRMaterialsEmissiveStrength,
  KHRMaterialsIOR,
  KHRMaterialsSpecular,
  KHRMaterialsTransmission,
  KHRMaterialsVolume,
];

/** Engines take the logarithm of the colour that glass lets through. */
const DARKEST_GLASS = 1e-4;

/** Makes each material and texture once. */
export class GlbMaterials {
  /** By what sets one apart from others of its name, and then by that name. */
  private readonly materials = new Map<Coat | Body | boolean, Map<string, Material>>();
  private readonly textures = new Map<Image, Texture>();
  private readonly thicknesses = new Map<Body, number>();

  /**
   * @param unit How many of the file's make a metre.
   * @param white The nits that an emission of 1 stands for.
   */
  constructor(
    private readonly document: Document,
    private readonly stage: Stage,
    private readonly unit: number,
    private readonly white: number,
  ) {}

  /** @param index In the body's palette. */
  materialOf(
    body: Body,
    index: number,
    recolor: string | undefined,
    coat: Coat | undefined,
  ): Material {
    const finish = finishOf(this.stage, body, body.palette[index], recolor);
    const key = coat ?? (finish.glass ? body : body.isTwoSided);
    if (!this.materials.has(key)) this.materials.set(key, new Map());
    const named = this.materials.get(key)!;
    if (!named.has(finish.name)) {
      const material = this.document.createMaterial(finish.name).setDoubleSided(body.isTwoSided);
      if (coat) this.wear(material, coat);
      else this.wearPlain(material, finish, finishOf(this.stage, body, body.palette[index]));
      if (finish.glass) this.glaze(material, finish, body);
      named.set(finish.name, material);
    }
    return named.get(finish.name)!;
  }

  /** As in the view, a recoloured copy glows in its material's own colour. */
  private wearPlain(material: Material, finish: Finish, own: Finish): void {
    const { color, roughness, metallic, specular, emission } = finish;
    material
      .setBaseColorFactor([...linearColor(color), 1])
      .setRoughnessFactor(roughness)
      .setMetallicFactor(metallic);
    this.setSpecular(material, specular);
    this.setGlow(material, hueAndStrength(own.color, emission));
  }

  private wear(
    material: Material,
    { color, roughness, metallic, specular, emission, maps }: Coat,
  ): void {
    material
      .setBaseColorFactor([...color, 1])
      .setRoughnessFactor(roughness)
      .setMetallicFactor(metallic)
      .setBaseColorTexture(this.textureOf(maps.color))
      .setMetallicRoughnessTexture(this.textureOf(maps.finish))
      .setNormalTexture(this.textureOf(maps.normal))
      .setEmissiveTexture(this.textureOf(maps.emission));
    [
      material.getBaseColorTextureInfo(),
      material.getMetallicRoughnessTextureInfo(),
      material.getNormalTextureInfo(),
      material.getEmissiveTextureInfo(),
    ].forEach(sampleAsAtlas);
    this.setSpecular(material, specular, maps.specular);
    const strength = Math.max(...emission);
    this.setGlow(material, { hue: emission.map((part) => part / (strength || 1)), strength });
  }

  private setSpecular(material: Material, specular: number, map?: Image): void {
    if (specular === 1 && !map) return;
    const extension = this.document.createExtension(KHRMaterialsSpecular);
    const property = extension.createSpecular().setSpecularFactor(specular);
    sampleAsAtlas(property.setSpecularTexture(this.textureOf(map)).getSpecularTextureInfo());
    material.setExtension(extension.extensionName, property);
  }

  /** The product of glTF's factors is in nits, beside lights in lux and candela. */
  private setGlow(
    material: Material,
    { hue, strength: nits }: { hue: number[]; strength: number },
  ): void {
    const strength = nits / this.white;
    const [red, green, blue] = hue.map((part) => part * Math.min(strength, 1));
    material.setEmissiveFactor([red, green, blue]);
    if (strength <= 1) return;
    const extension = this.document.createExtension(KHRMaterialsEmissiveStrength);
    const property = extension.createEmissiveStrength().setEmissiveStrength(strength);
    material.setExtension(extension.extensionName, property);
  }

  /** Its colour is the volume's. An unbaked mesh has no inside, so there the surface has it. */
  private glaze(material: Material, { color, glass }: Finish, body: Body): void {
    const { document } = this;
    const through = document.createExtension(KHRMaterialsTransmission).createTransmission();
    const bending = document.createExtension(KHRMaterialsIOR).createIOR();
    material
      .setMetallicFactor(0)
      .setExtension(through.extensionName, through.setTransmissionFactor(1))
      .setExtension(bending.extensionName, bending.setIOR(glass!.ior));
    if (body.isTwoSided) return;
    if (!this.thicknesses.has(body))
      this.thicknesses.set(body, thicknessOf(body.levels[0].solid, body.cell));
    const passed = linearColor(color);
    const volume = document
      .createExtension(KHRMaterialsVolume)
      .createVolume()
      .setThicknessFactor(this.thicknesses.get(body)!)
      .setAttenuationColor([...perAxis((i) => Math.max(passed[i], DARKEST_GLASS))])
      .setAttenuationDistance(glass!.depth * this.unit);
    material.setBaseColorFactor([1, 1, 1, 1]).setExtension(volume.extensionName, volume);
  }

  private textureOf(image: Image | undefined): Texture | null {
    if (image && !this.textures.has(image)) {
      const texture = this.document.createTexture(image.name);
      this.textures.set(image, texture.setMimeType('image/png').setImage(image.bytes));
    }
    return image ? this.textures.get(image)! : null;
  }
}

function sampleAsAtlas(info: TextureInfo | null): void {
  info
    ?.setWrapS(TextureInfo.WrapMode.CLAMP_TO_EDGE)
    .setWrapT(TextureInfo.WrapMode.CLAMP_TO_EDGE)
    .setMagFilter(TextureInfo.MagFilter.LINEAR)
    .setMinFilter(TextureInfo.MinFilter.LINEAR_MIPMAP_LINEAR);
}
