@tool
extends Node
## Plays a Welkin scene: advances its clock, and updates the textures that its shader reads.

const Textures := preload("welkin_tables.gd")
## A larger time step than this is a discontinuity: the light is set without interpolation.
const DISCONTINUITY_S := 1.0

## The shader's material. Its Shader Parameters are the scene's parameters.
@export var shader_material: ShaderMaterial:
	set(value):
		shader_material = value
		_on_material_changed()
## Whether the clock runs.
@export var playing := true
## Scene seconds per real second.
@export_range(-10.0, 10.0, 0.01, "or_less", "or_greater") var speed := 1.0
## Where the clock starts.
@export_range(0.0, 60.0, 0.01, "or_less", "or_greater", "suffix:s") var start_time := 0.0:
	set(value):
		start_time = value
		time = value
## The scene's exported metadata.
@export_storage var data: Resource

## The scene's clock in seconds. Unlike a shader's TIME, it never wraps.
var time := 0.0

var _textures: Textures
var _values: Dictionary = {}
var _drawn_time := 0.0
var _is_edited := true


func _process(delta: float) -> void:
	if playing:
		time += delta * speed
	if shader_material and data:
		_refresh(delta)


## Sets a live parameter by its uniform's name, such as [code]&"scene_exposure"[/code].
## An optional parameter takes [code]null[/code] for none.
func set_parameter(uniform: StringName, value: Variant) -> void:
	var flags: Dictionary = data.get_meta(&"flags")
	var names: Array = data.get_meta(&"parameters")
	if not names.has(String(uniform)):
		push_error("This scene has no live parameter called %s." % uniform)
		return
	if flags.has(String(uniform)):
		var flag: String = flags[String(uniform)]
		shader_material.set_shader_parameter(flag, value != null)
	if value != null:
		shader_material.set_shader_parameter(uniform, value)


func _on_material_changed() -> void:
	if _textures:
		_textures.queue_free()
	_textures = null
	_values.clear()
	_is_edited = true


func _refresh(delta: float) -> void:
	if not _textures:
		_textures = Textures.new(data, shader_material)
		add_child(_textures, false, Node.INTERNAL_MODE_BACK)
		_textures.set_uniform(&"welkin_is_driven", true)
		_apply_material(shader_material)
	_propagate_edits()
	var edited := _is_edited or absf(time - _drawn_time) > DISCONTINUITY_S
	_is_edited = false
	var time_changed := time != _drawn_time
	if time_changed or edited:
		var loop: float = _get_parameter("scene_loop", data.get_meta(&"loop_s"))
		var loop_offset := fposmod(time, loop)
		_textures.set_uniform(&"welkin_time", Vector2(time - loop_offset, loop_offset))
		_drawn_time = time
	_update_scene(delta, edited, time_changed)


## Subclasses override this function and the next.
func _apply_material(material: ShaderMaterial) -> void:
	set(&"material", material)


## A sprite depends on its canvas's colour space.
func _update_scene(_delta: float, _edited: bool, time_changed: bool) -> void:
	var is_linear := get_viewport().use_hdr_2d and RenderingServer.get_rendering_device() != null
	_textures.set_uniform(&"welkin_is_linear", is_linear)
	_textures.run_passes(time_changed, false)


func _get_parameter(uniform: String, default_value: Variant) -> Variant:
	return default_value if _values.get(uniform) == null else _values[uniform]


## A material has no change signal, so this compares its parameters with the previous frame's.
func _propagate_edits() -> void:
	for uniform: String in data.get_meta(&"parameters"):
		var value: Variant = shader_material.get_shader_parameter(uniform)
		if not _values.has(uniform) or not is_same(value, _values[uniform]):
			_values[uniform] = value
			_textures.copy_parameter(uniform, value)
			_textures.invalidate_parameter(uniform)
			_is_edited = true
