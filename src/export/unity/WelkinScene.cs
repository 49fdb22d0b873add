// Plays the scene "{{title|comment}}": its time, its textures and its lighting.
// Made by Welkin, under the MIT licence. To add it, choose GameObject > Welkin > {{name}}.
using System;
using System.Collections.Generic;
using Unity.Collections;
using UnityEngine;
using UnityEngine.Experimental.Rendering;
using UnityEngine.Rendering;

namespace Welkin.Scene_{{name}}
{
    [ExecuteAlways, DisallowMultipleComponent, AddComponentMenu("Welkin/{{name}}")]
    public sealed partial class WelkinScene : MonoBehaviour
    {
        [Tooltip("Holds the scene's parameters. Change them there, in the editor or from a script.")]
        public Material material;

        [Tooltip("The scene's time, in seconds.")]
        public double seconds;

        [Tooltip("Scene seconds per game second. 0 pauses it.")]
        public float speed = 1;

        [Tooltip("Moves the real sun, moon and stars on from the scene's date.")]
        public float hoursAhead;

        [Tooltip("Directional lights that follow the sun and the moon. Either may be empty.")]
        public Light sunLight, moonLight;

        [Tooltip("Whether the ambient light and the fog take their colours from the sky.")]
        public bool setsAmbientLight = true, setsFogColor = true;

        [SerializeField, HideInInspector] Shader passShader;
        [SerializeField, HideInInspector] TextAsset[] data;
        [SerializeField, HideInInspector] TextAsset almanac;

        // The light probe pass's shader describes its rows.
        const int ProbeWidth = 16, ProbeHeight = 10;

        // Copies of `material`, so that playback does not modify the asset.
        Material sceneMaterial, passMaterial;
        Texture[] textures;
        RenderTexture lightProbe;
        Texture2D lightProbeCopy;
        float[] ephemerisRows;
        int lastParameters;
        readonly Dictionary<string, Vector4> parameterValues = new Dictionary<string, Vector4>();
        readonly HashSet<string> editedParameters = new HashSet<string>();
        double lastSeconds = double.NaN, lastPosition;
        (Light, Light, bool, bool) lastDriven;
        bool isProbing, isLightStale;

        void LateUpdate()
        {
            if (material == null || passShader == null) return;
            if (sceneMaterial == null) CreateResources();
            if (Application.isPlaying) seconds += Time.deltaTime * speed;

            double position = Ephemeris.GetPosition(seconds, hoursAhead);
            int parameters = material.ComputeCRC();
            bool parametersChanged = parameters != lastParameters || double.IsNaN(lastSeconds);
            editedParameters.Clear();
            if (parametersChanged) FindEditedParameters();
            SetUniforms(sceneMaterial, position);
            SetUniforms(passMaterial, position);
            for (int i = 0, pass = 0; i < TextureDescs.Length; i++)
            {
                if (!TextureDescs[i].isPass) continue;
                bool isLost = double.IsNaN(lastSeconds) || !((RenderTexture)textures[i]).IsCreated();
                if (isLost || editedParameters.Overlaps(TextureDescs[i].parameters) ||
                    (TextureDescs[i].dependsOnTime && seconds != lastSeconds) ||
                    (TextureDescs[i].dependsOnEphemeris && position != lastPosition))
                    RunPass((RenderTexture)textures[i], pass);
                pass++;
            }
            var driven = (sunLight, moonLight, setsAmbientLight, setsFogColor);
            isLightStale |= !driven.Equals(lastDriven);
            isLightStale |= parametersChanged || position != lastPosition || (LightDependsOnTime && seconds != lastSeconds);
            if (isLightStale && !isProbing) ProbeLight();
            lastDriven = driven;
            lastParameters = parameters;
            lastSeconds = seconds;
            lastPosition = position;
        }

        // A material has no change event, so this compares its properties with their previous values.
        void FindEditedParameters()
        {
            foreach (TextureDesc desc in TextureDescs)
                foreach (string parameter in desc.parameters)
                {
                    if (!material.HasProperty(parameter)) continue;
                    Vector4 value = material.HasFloat(parameter)
                        ? new Vector4(material.GetFloat(parameter), 0, 0, 0)
                        : material.GetVector(parameter);
                    if (parameterValues.TryGetValue(parameter, out Vector4 previous) && previous.Equals(value)) continue;
                    parameterValues[parameter] = value;
                    editedParameters.Add(parameter);
                }
        }

        void CreateResources()
        {
#if UNITY_EDITOR
            FindAssets();
#endif
            sceneMaterial = new Material(material) { hideFlags = HideFlags.HideAndDontSave };
            passMaterial = new Material(passShader) { hideFlags = HideFlags.HideAndDontSave };
            textures = new Texture[TextureDescs.Length];
            for (int i = 0; i < textures.Length; i++) textures[i] = TextureDescs[i].Create(data[i]);
            lightProbe = (RenderTexture)new TextureDesc(null, ProbeWidth, ProbeHeight, isPass: true, isFloat32: true).Create(null);
            lightProbeCopy = new Texture2D(ProbeWidth, ProbeHeight, TextureFormat.RGBAFloat, false, true);
            lightProbeCopy.hideFlags = HideFlags.HideAndDontSave;
            if (almanac != null)
            {
                byte[] bytes = almanac.bytes;
                ephemerisRows = new float[bytes.Length / sizeof(float)];
                Buffer.BlockCopy(bytes, 0, ephemerisRows, 0, bytes.Length);
            }
            lastSeconds = double.NaN;
            isProbing = false;
            ApplyMaterial(sceneMaterial);
        }

        void OnDisable()
        {
            if (sceneMaterial == null) return;
            // Another sky or scene may have replaced the skybox since.
            if (IsSprite || RenderSettings.skybox == sceneMaterial) ApplyMaterial(material);
            foreach (Texture texture in textures) CoreUtils.Destroy(texture);
            foreach (var resource in new UnityEngine.Object[] { sceneMaterial, passMaterial, lightProbe, lightProbeCopy })
                CoreUtils.Destroy(resource);
            sceneMaterial = null;
        }

        void ApplyMaterial(Material source)
        {
            if (!IsSprite) RenderSettings.skybox = source;
            else if (TryGetComponent(out Renderer surface)) surface.sharedMaterial = source;
        }

        void SetUniforms(Material target, double position)
        {
            target.CopyPropertiesFromMaterial(material);
            double loop = LoopUniform != null ? Math.Max(material.GetFloat(LoopUniform), 0.1f) : LoopSeconds;
            double loopStart = Math.Floor(seconds / loop) * loop;
            target.SetVector("welkin_time", new Vector4((float)loopStart, (float)(seconds - loopStart), 1, 0));
            for (int i = 0; i < textures.Length; i++) target.SetTexture(TextureDescs[i].name, textures[i]);
            if (ephemerisRows != null) Ephemeris.SetUniforms(target, ephemerisRows, position);
        }

        void RunPass(RenderTexture target, int pass)
        {
            RenderTexture previous = RenderTexture.active;
            Graphics.Blit(null, target, passMaterial, pass);
            RenderTexture.active = previous;
        }

        void ProbeLight()
        {
            isLightStale = false;
            if (IsSprite && sunLight == null) return;
            RunPass(lightProbe, passMaterial.passCount - 1);
            if (Application.isPlaying && SystemInfo.supportsAsyncGPUReadback)
            {
                isProbing = true;
                AsyncGPUReadback.Request(lightProbe, 0, request =>
                {
                    isProbing = false;
                    isLightStale |= request.hasError;
                    if (this != null && !request.hasError) UpdateLights(request.GetData<Color>());
                });
                return;
            }
            RenderTexture previous = RenderTexture.active;
            RenderTexture.active = lightProbe;
            lightProbeCopy.ReadPixels(new Rect(0, 0, ProbeWidth, ProbeHeight), 0, 0, false);
            RenderTexture.active = previous;
            UpdateLights(lightProbeCopy.GetRawTextureData<Color>());
        }

        static Color AverageRows(NativeArray<Color> readings, int row, int rows = 1)
        {
            Color sum = Color.clear;
            for (int i = 0; i < rows * ProbeWidth; i++) sum += readings[row * ProbeWidth + i];
            return sum / (rows * ProbeWidth);
        }

        void UpdateLights(NativeArray<Color> readings)
        {
            UpdateLight(sunLight, AverageRows(readings, 0), AverageRows(readings, 2));
            if (IsSprite) return;
            UpdateLight(moonLight, AverageRows(readings, 1), AverageRows(readings, 3));
            Color horizon = AverageRows(readings, 4).gamma;
            if (setsFogColor) RenderSettings.fogColor = horizon;
            if (!setsAmbientLight) return;
            RenderSettings.ambientMode = AmbientMode.Trilight;
            RenderSettings.ambientSkyColor = AverageRows(readings, 6, 4).gamma;
            RenderSettings.ambientEquatorColor = horizon;
            RenderSettings.ambientGroundColor = AverageRows(readings, 5).gamma;
        }

        // Welkin's north is -Z and Unity's is +Z; a light points away from its source.
        static void UpdateLight(Light light, Color direction, Color color)
        {
            if (light == null) return;
            float intensity = color.maxColorComponent;
            light.enabled = intensity > 1e-5f;
            if (!light.enabled) return;
            if (!IsSprite) light.transform.rotation = Quaternion.LookRotation(new Vector3(-direction.r, -direction.g, direction.b));
            light.useColorTemperature = false;
            light.color = new Color(color.r / intensity, color.g / intensity, color.b / intensity).gamma;
            light.intensity = intensity;
        }

        readonly struct TextureDesc
        {
            public readonly string name;
            public readonly string[] parameters; // The properties that its pass depends on
            public readonly bool isPass, dependsOnTime, dependsOnEphemeris;
            readonly int width, height;
            readonly bool repeats, isFloat32;

            public TextureDesc(string name, int width, int height, bool isPass = false, bool repeats = false,
                               bool isFloat32 = false, bool dependsOnTime = false, bool dependsOnEphemeris = false,
                               string[] parameters = null)
            {
                this.name = name;
                this.parameters = parameters;
                this.width = width;
                this.height = height;
                this.isPass = isPass;
                this.repeats = repeats;
                this.isFloat32 = isFloat32;
                this.dependsOnTime = dependsOnTime;
                this.dependsOnEphemeris = dependsOnEphemeris;
            }

            public Texture Create(TextAsset asset)
            {
                GraphicsFormat format = isFloat32 ? GraphicsFormat.R32G32B32A32_SFloat : GraphicsFormat.R16G16B16A16_SFloat;
                Texture texture = isPass ? (Texture)new RenderTexture(width, height, 0, format) : LoadTexture(asset);
                texture.hideFlags = HideFlags.HideAndDontSave;
                texture.filterMode = isFloat32 ? FilterMode.Point : FilterMode.Bilinear;
                texture.wrapMode = repeats ? TextureWrapMode.Repeat : TextureWrapMode.Clamp;
                texture.anisoLevel = 0;
                return texture;
            }

            Texture2D LoadTexture(TextAsset asset)
            {
                var texture = new Texture2D(width, height, TextureFormat.RGBAHalf, false, true);
                texture.LoadRawTextureData(asset.bytes);
                texture.Apply(false, true);
                return texture;
            }
        }

        // The exported ephemeris table: the sun, moon and planets at each hour.
        static partial class Ephemeris
        {
            public static double GetPosition(double seconds, double hoursAhead)
            {
                int last = Times.Length - 1, i = 0;
                while (i < last && Times[i + 1] <= seconds) i++;
                double rate = seconds < Times[0] ? RateBefore
                    : i == last ? RateAfter
                    : (Positions[i + 1] - Positions[i]) / (Times[i + 1] - Times[i]);
                double position = Positions[i] + (seconds - Times[i]) * rate + (HasClock ? hoursAhead : 0);
                return position - Math.Floor(position / Period) * Period;
            }

            // Lagrange interpolation of the nearest rows.
            public static void SetUniforms(Material target, float[] rows, double position)
            {
                int baseRow = Math.Min((int)position, Period - 1);
                foreach (var member in Members)
                {
                    Vector4 value = Vector4.zero;
                    for (int node = 1 - Margin; node <= Margin; node++)
                    {
                        double weight = 1;
                        for (int other = 1 - Margin; other <= Margin; other++)
                            if (other != node) weight *= (position - baseRow - other) / (node - other);
                        for (int i = 0; i < member.count; i++)
                            value[i] += (float)weight * rows[(baseRow + node + Margin) * RowFloats + member.first + i];
                    }
                    if (member.count == 1) target.SetFloat(member.name, value.x);
                    else target.SetVector(member.name, value);
                }
            }
        }

#if UNITY_EDITOR
        // Finds the exported assets, which a new export may have changed, and returns their directory.
        string FindAssets()
        {
            string path = UnityEditor.AssetDatabase.GetAssetPath(
                passShader != null ? (UnityEngine.Object)passShader : UnityEditor.MonoScript.FromMonoBehaviour(this));
            string directory = path.Substring(0, path.LastIndexOf('/') + 1);
            if (passShader == null) passShader = UnityEditor.AssetDatabase.LoadAssetAtPath<Shader>(directory + "WelkinPasses.shader");
            Func<string, TextAsset> loadAsset = stem => UnityEditor.AssetDatabase.LoadAssetAtPath<TextAsset>(directory + stem + ".bytes");
            TextAsset[] assets = Array.ConvertAll(TextureDescs, desc => loadAsset(desc.name));
            if (almanac != loadAsset("almanac") || data == null || !System.Linq.Enumerable.SequenceEqual(data, assets))
                UnityEditor.EditorUtility.SetDirty(this);
            almanac = loadAsset("almanac");
            data = assets;
            return directory;
        }

        // Creates the material in the export's directory.
        void Reset()
        {
            string directory = FindAssets();
            material = UnityEditor.AssetDatabase.LoadAssetAtPath<Material>(directory + "Welkin.mat");
            if (material != null) return;
            material = new Material(UnityEditor.AssetDatabase.LoadAssetAtPath<Shader>(directory + "Welkin.shader"));
            UnityEditor.AssetDatabase.CreateAsset(material, directory + "Welkin.mat");
        }

        [UnityEditor.MenuItem("GameObject/Welkin/{{name}}", false, 10)]
        static void AddToScene()
        {
            GameObject root = IsSprite ? GameObject.CreatePrimitive(PrimitiveType.Quad) : new GameObject();
            root.name = "{{name}}";
            if (root.TryGetComponent(out Collider quadCollider)) DestroyImmediate(quadCollider);
            WelkinScene scene = root.AddComponent<WelkinScene>();
            scene.Reset();
            if (!IsSprite)
            {
                scene.sunLight = RenderSettings.sun != null ? RenderSettings.sun : AddLight(root, "Sun");
                scene.moonLight = AddLight(root, "Moon");
            }
            UnityEditor.Undo.RegisterCreatedObjectUndo(root, "Add {{name}}");
            UnityEditor.Selection.activeObject = root;
        }

        static Light AddLight(GameObject root, string name)
        {
            Light light = new GameObject(name).AddComponent<Light>();
            light.transform.SetParent(root.transform);
            light.type = LightType.Directional;
            light.shadows = LightShadows.Soft;
            return light;
        }
#endif
    }
}
