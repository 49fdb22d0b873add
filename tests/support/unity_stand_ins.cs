// Stand-ins for the parts of Unity's API that the exported script uses. They store properties and record passes.
using System;
using System.Collections.Generic;
using System.Linq;

namespace Unity.Collections
{
    public struct NativeArray<T> { public T this[int index] => default(T); }
}

namespace UnityEngine
{
    public class ExecuteAlways : Attribute {}
    public class DisallowMultipleComponent : Attribute {}
    public class SerializeField : Attribute {}
    public class HideInInspector : Attribute {}
    public class AddComponentMenu : Attribute { public AddComponentMenu(string menu) {} }
    public class Tooltip : Attribute { public Tooltip(string text) {} }

    public enum HideFlags { HideAndDontSave }
    public enum TextureFormat { RGBAFloat, RGBAHalf }
    public enum FilterMode { Point, Bilinear }
    public enum TextureWrapMode { Repeat, Clamp }
    public enum PrimitiveType { Quad }
    public enum LightType { Directional }
    public enum LightShadows { Soft }

    public struct Rect { public Rect(float x, float y, float width, float height) {} }
    public struct Vector3 { public Vector3(float x, float y, float z) {} }
    public struct Quaternion { public static Quaternion LookRotation(Vector3 forward) => new Quaternion(); }

    public struct Vector4
    {
        public float x, y, z, w;
        public Vector4(float x, float y, float z, float w) { this.x = x; this.y = y; this.z = z; this.w = w; }
        public static Vector4 zero => new Vector4();
        public float this[int index]
        {
            get => new[] { x, y, z, w }[index];
            set { if (index == 0) x = value; else if (index == 1) y = value; else if (index == 2) z = value; else w = value; }
        }
    }

    public struct Color
    {
        public float r, g, b;
        public Color(float r, float g, float b) { this.r = r; this.g = g; this.b = b; }
        public static Color clear => new Color();
        public Color gamma => this;
        public float maxColorComponent => Math.Max(r, Math.Max(g, b));
        public static Color operator +(Color a, Color c) => new Color(a.r + c.r, a.g + c.g, a.b + c.b);
        public static Color operator /(Color a, float divisor) => new Color(a.r / divisor, a.g / divisor, a.b / divisor);
    }

    public class Object
    {
        public string name;
        public HideFlags hideFlags;
        public static void DestroyImmediate(Object target) {}
    }

    public class Shader : Object {}
    public class TextAsset : Object { public byte[] bytes; }
    public class Component : Object
    {
        public Transform transform;
        public bool TryGetComponent<T>(out T component) { component = default(T); return false; }
    }
    public class Transform : Component { public Quaternion rotation; public void SetParent(Transform parent) {} }
    public class Collider : Component {}
    public class MonoBehaviour : Component {}
    public class Renderer : Component { public Material sharedMaterial; }
    public class Light : Component
    {
        public bool enabled, useColorTemperature;
        public Color color;
        public float intensity;
        public LightType type;
        public LightShadows shadows;
    }

    public class GameObject : Object
    {
        public Transform transform;
        public GameObject(string name = null) {}
        public static GameObject CreatePrimitive(PrimitiveType type) => new GameObject();
        public T AddComponent<T>() where T : Component, new() => new T();
        public bool TryGetComponent<T>(out T component) { component = default(T); return false; }
    }

    public class Texture : Object { public FilterMode filterMode; public TextureWrapMode wrapMode; public int anisoLevel; }
    public class RenderTexture : Texture
    {
        public static RenderTexture active;
        public RenderTexture(int width, int height, int depth, Experimental.Rendering.GraphicsFormat format) {}
        public bool IsCreated() => true;
    }
    public class Texture2D : Texture
    {
        public Texture2D(int width, int height, TextureFormat format, bool mipChain, bool linear) {}
        public void LoadRawTextureData(byte[] bytes) {}
        public void Apply(bool updateMipmaps, bool makeNoLongerReadable) {}
        public void ReadPixels(Rect source, int x, int y, bool recalculateMipMaps) {}
        public Unity.Collections.NativeArray<T> GetRawTextureData<T>() => new Unity.Collections.NativeArray<T>();
    }

    // Every name is a property, which is zero until it is set.
    public class Material : Object
    {
        public readonly Dictionary<string, Texture> textures = new Dictionary<string, Texture>();
        Dictionary<string, Vector4> values = new Dictionary<string, Vector4>();
        public Material(Shader shader) {}
        public Material(Material source) {}
        public int passCount => 1;
        public int ComputeCRC() => values.Aggregate(0, (hash, pair) => hash ^ (pair.Key + pair.Value.x + pair.Value.y).GetHashCode());
        public void CopyPropertiesFromMaterial(Material source) => values = new Dictionary<string, Vector4>(source.values);
        public bool HasProperty(string name) => true;
        public bool HasFloat(string name) => !name.EndsWith("color");
        public float GetFloat(string name) => GetVector(name).x;
        public Vector4 GetVector(string name) => values.ContainsKey(name) ? values[name] : Vector4.zero;
        public void SetFloat(string name, float value) => values[name] = new Vector4(value, 0, 0, 0);
        public void SetVector(string name, Vector4 value) => values[name] = value;
        public void SetTexture(string name, Texture texture) => textures[name] = texture;
    }

    public static class Graphics
    {
        public static readonly List<string> renderedTextures = new List<string>();
        public static void Blit(Texture source, RenderTexture target, Material material, int pass) =>
            renderedTextures.AddRange(material.textures.Where(pair => pair.Value == target).Select(pair => pair.Key));
    }

    public static class Application { public static bool isPlaying; }
    public static class Time { public static float deltaTime; }
    public static class SystemInfo { public static bool supportsAsyncGPUReadback; }
    public static class RenderSettings
    {
        public static Material skybox;
        public static Light sun;
        public static Rendering.AmbientMode ambientMode;
        public static Color fogColor, ambientSkyColor, ambientEquatorColor, ambientGroundColor;
    }
}

namespace UnityEngine.Experimental.Rendering
{
    public enum GraphicsFormat { R16G16B16A16_SFloat, R32G32B32A32_SFloat }
}

namespace UnityEngine.Rendering
{
    public enum AmbientMode { Trilight }
    public static class CoreUtils { public static void Destroy(Object target) {} }
    public struct AsyncGPUReadbackRequest
    {
        public bool hasError => false;
        public Unity.Collections.NativeArray<T> GetData<T>() => new Unity.Collections.NativeArray<T>();
    }
    public static class AsyncGPUReadback
    {
        public static void Request(Texture source, int mipIndex, Action<AsyncGPUReadbackRequest> callback) {}
    }
}

namespace UnityEditor
{
    using UnityEngine;

    public class MenuItem : Attribute { public MenuItem(string path, bool isValidator, int priority) {} }
    public class MonoScript : TextAsset { public static MonoScript FromMonoBehaviour(MonoBehaviour behaviour) => new MonoScript(); }
    public static class EditorUtility { public static void SetDirty(UnityEngine.Object target) {} }
    public static class Undo { public static void RegisterCreatedObjectUndo(UnityEngine.Object target, string name) {} }
    public static class Selection { public static UnityEngine.Object activeObject; }

    // The export is in the directory "out".
    public static class AssetDatabase
    {
        public static string GetAssetPath(UnityEngine.Object asset) => "out/asset";
        public static void CreateAsset(UnityEngine.Object asset, string path) {}
        public static T LoadAssetAtPath<T>(string path) where T : UnityEngine.Object
        {
            if (!System.IO.File.Exists(path)) return null;
            return new TextAsset { bytes = System.IO.File.ReadAllBytes(path) } as T ?? new Shader() as T;
        }
    }
}
