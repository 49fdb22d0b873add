// Renders the textures of the scene "{{title|comment}}", and its light probe pass. Made by Welkin.
Shader "Hidden/Welkin/{{name}}"
{
    Properties
    {
{{properties}}    }
    SubShader
    {
        Cull Off
        ZWrite Off
        ZTest Always
{{passes}}    }
}
