@tool
extends Node
## A Welkin scene's textures: SubViewports that its passes render into, and precomputed data.

## In RGBA8 texels, each of which encodes one float.
const LIGHT_PROBE_SIZE := Vector2i(64, 10)

## Whether RGBA16F textures are rendered as RGBA8 and copied through the CPU. Before 4.6, Mobile has
## no RGBA16F viewport.
static var copies_rgba16f: bool = (
	RenderingServer.get_current_rendering_method() == "mobile"
	and RenderingServer.get_rendering_device() != null
	and Engine.get_version_info().hex < 0x040600
)

## The light probe pass's viewport, if the scene has one.
var light_probe: SubViewport

var _main: ShaderMaterial
var _materials: Array[ShaderMaterial] = []
var _passes: Array[Pass] = []
var _textures: Array[Texture2D] = []
var _innermost: Node = self


class Pass:
	var desc: Dictionary
	var viewport: SubViewport
	var copy: ImageTexture
	var is_drawing := false
	var is_edited := true


func _init(data: Resource = null, main: ShaderMaterial = null) -> void:
	if not data:
		return
	_main = main
	var descs: Array = data.get_meta(&"textures")
	if data.has_meta(&"light_probe"):
		var shader: Shader = data.get_meta(&"light_probe")
		light_probe = _add_viewport(shader, LIGHT_PROBE_SIZE)
	# A viewport renders before its parent, so the first pass is innermost.
	for index in range(descs.size() - 1, -1, -1):
		var desc: Dictionary = descs[index]
		_textures.push_front(_add_pass(desc) if desc.has("shader") else _load_texture(desc))
	for index in descs.size():
		var uniform: String = descs[index].uniform
		set_uniform(uniform, _textures[index].get_rid())
	set_uniform(&"welkin_in_bytes", copies_rgba16f)


## Sets a uniform of every shader, without saving it in the scene.
func set_uniform(uniform: StringName, value: Variant) -> void:
	RenderingServer.material_set_param(_main.get_rid(), uniform, value)
	copy_parameter(uniform, value)


## Passes take colours as plain vectors, which no renderer converts.
func copy_parameter(uniform: StringName, value: Variant) -> void:
	if value is Color:
		var color: Color = value
		value = Vector3(color.r, color.g, color.b)
	for material in _materials:
		RenderingServer.material_set_param(material.get_rid(), uniform, value)


## Marks the passes that depend on a parameter's [param uniform].
func invalidate_parameter(uniform: String) -> void:
	for render_pass in _passes:
		var parameters: Array = render_pass.desc.parameters
		render_pass.is_edited = render_pass.is_edited or parameters.has(uniform)


## Reruns the passes whose inputs changed. Returns true if a CPU copy was updated in this frame.
func run_passes(time_changed: bool, ephemeris_changed: bool) -> bool:
	var has_copied := false
	for render_pass in _passes:
		var desc := render_pass.desc
		var is_stale: bool = (time_changed and desc.follows_time) or (ephemeris_changed and desc.follows_heavens)
		# A copy lags by one frame, so the later passes must run once more.
		var was_drawing := render_pass.is_drawing
		render_pass.is_drawing = render_pass.is_edited or is_stale or has_copied
		render_pass.is_edited = false
		if render_pass.copy and was_drawing:
			render_pass.copy.update(_make_image(desc, render_pass.viewport.get_texture().get_image().get_data()))
			has_copied = true
		if render_pass.is_drawing:
			render_pass.viewport.render_target_update_mode = SubViewport.UPDATE_ONCE
	return has_copied


func _add_viewport(shader: Shader, size: Vector2i) -> SubViewport:
	var material := ShaderMaterial.new()
	material.shader = shader
	_materials.append(material)
	var canvas := ColorRect.new()
	canvas.size = size
	canvas.material = material
	var viewport := SubViewport.new()
	# A viewport's minimum height is two texels.
	viewport.size = size.maxi(2)
	viewport.disable_3d = true
	viewport.transparent_bg = true
	viewport.gui_disable_input = true
	viewport.render_target_update_mode = SubViewport.UPDATE_DISABLED
	viewport.add_child(canvas)
	_innermost.add_child(viewport)
	_innermost = viewport
	return viewport


func _add_pass(desc: Dictionary) -> Texture2D:
	var render_pass := Pass.new()
	var shader: Shader = desc.shader
	var width: int = desc.width
	var height: int = desc.height
	var width_factor := 4 if desc.full_floats else 2 if copies_rgba16f else 1
	render_pass.desc = desc
	render_pass.viewport = _add_viewport(shader, Vector2i(width * width_factor, height))
	render_pass.viewport.use_hdr_2d = width_factor == 1
	_passes.push_front(render_pass)
	if width_factor != 2:
		return render_pass.viewport.get_texture()
	render_pass.copy = ImageTexture.create_from_image(_make_image(desc, PackedByteArray()))
	return render_pass.copy


func _load_texture(desc: Dictionary) -> Texture2D:
	var file: Resource = desc.rgba16f
	var packed: PackedByteArray = file.get_meta(&"bytes")
	var size: int = 8 * desc.width * desc.height
	var bytes := packed.decompress(size, FileAccess.COMPRESSION_DEFLATE)
	return ImageTexture.create_from_image(_make_image(desc, bytes))


func _make_image(desc: Dictionary, bytes: PackedByteArray) -> Image:
	var width: int = desc.width
	var height: int = desc.height
	bytes.resize(8 * width * height)
	return Image.create_from_data(width, height, false, Image.FORMAT_RGBAH, bytes)
